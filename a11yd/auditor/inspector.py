"""Takes a live window as a screen: its pixels, and its own tree at the same moment."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import replace

from dbus_fast.aio import MessageBus

from ..atspi.bus import accessibility_bus
from ..atspi.probe import probe
from ..atspi.tree_reader import TreeReader, is_focused, other_windows
from ..desktop.protocol import Desktop
from ..live.snapshot import Snapshot
from ..live.snapshotter import TreeOptions
from ..live.sources import OnDemand
from ..messages import tr
from ..schema.app_tree import AppNode, Exposure
from ..schema.atspi_names import AtspiState
from ..schema.bus_names import Activity
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.windows import Window
from ..system import daemon_client
from ..system.dbus_connection import CALL_FAILED, session_bus
from ..tree.popups import topmost
from ..vision.pixel_diff import LARGEST_CARET, changed_regions
from .results import Result
from .screen import Entry, Screen
from .tab_walk import TabWalk

MOST_NODES = 20_000
JOINING = 3  # seconds for an app to fill its tree
TRIES = 3  # at a moment in which nothing moves


class WindowGoneError(A11ydError):
    """It closed, moved or was covered while it was being read."""


@contextlib.asynccontextmanager
async def connected() -> AsyncIterator[MessageBus]:
    with contextlib.ExitStack() as stack:
        stack.callback((session := await session_bus()).disconnect)
        stack.callback((bus := await accessibility_bus(session)).disconnect)
        yield bus


class Inspector:
    """Makes screens of live windows."""

    def __init__(self, desktop: Desktop, source: OnDemand, bus: MessageBus) -> None:
        self._desktop, self._source, self._bus = desktop, source, bus
        self._treeless: set[int] = set()

    async def screen(self, window: Window) -> Screen:
        for attempt in range(TRIES):
            exposed, scale = await self._exposed(window)
            snapshot = await self._snapshot(window, is_first=attempt == 0)
            again, _ = await self._exposed(window) if exposed else (None, 1)
            if not (moving := self._moving(snapshot)) and _shape(exposed) == _shape(again):
                break
        surface, scope = snapshot.top_surface, topmost(snapshot.bare_tree)
        if exposed and scope is not snapshot.bare_tree:
            exposed = _menu_in(exposed, scope.box)
        pixels = snapshot.frames[surface.id].pixels
        return Screen(window.title, window.app, pixels, scope.box, scope, exposed, True, scale, tuple(moving))

    async def tab_walk(self, window: Window, screen: Screen) -> list[Result] | None:
        if screen.exposed is None or window.popups:
            return None
        if daemon_client.is_running() and daemon_client.status()["state"] == Activity.BROWSING:
            raise A11ydError(tr("Turn browse mode off for the Tab walk."))

        def press(chord: str) -> None:
            if (now := self._desktop.focused_window()) is None or now.id != window.id:
                raise A11ydError(tr("The Tab walk stopped, since the window lost the focus."))
            self._desktop.press_key(chord)

        async def focused(entries: list[Entry]) -> Entry | None:
            states = await asyncio.gather(*(is_focused(self._bus, entry.node.reference) for entry in entries))
            return next((entry for entry, has in zip(entries, states, strict=True) if has), None)

        async def has_moved(entry: Entry) -> bool:
            return (await reader.read(0, start=entry.node.reference)).box != entry.node.box

        reader = TreeReader(self._bus, window, screen.exposed.reference)
        walk = TabWalk(screen, press, lambda: self._desktop.capture(window.surface), focused, has_moved)
        try:
            return [result async for result in walk.results()]
        except CALL_FAILED:
            raise A11ydError(tr("{app} does not answer on the accessibility bus.", app=window.app)) from None

    async def _snapshot(self, window: Window, is_first: bool) -> Snapshot:
        surface = window.surfaces[-1]
        box = surface.box
        points = [(box.x + box.width * x // 10, box.y + box.height * y // 10) for x in (1, 5, 9) for y in (1, 5, 9)]
        if not all(self._desktop.is_on_top(surface, point) for point in points):
            raise WindowGoneError(tr("Another window covers {title}, or it has closed.", title=window.title))
        try:
            return await self._source.take(window, TreeOptions() if is_first else None)
        except A11ydError as error:
            raise WindowGoneError(str(error)) from None

    def _moving(self, snapshot: Snapshot) -> list[Box]:
        surface = snapshot.top_surface
        then, now = snapshot.frames[surface.id].pixels, self._desktop.capture(surface)
        caret = snapshot.frames[surface.id].text_cursor
        regions = changed_regions(then, now, [Box.of(now.shape)])
        regions = [box for box in regions if not (caret and any(map(box.touches, caret.boxes)))]
        return [snapshot.window.from_surface(surface, box) for box in regions if box.width > LARGEST_CARET.width]

    async def _exposed(self, window: Window) -> tuple[AppNode | None, float]:
        deadline = time.monotonic() + JOINING * (window.id not in self._treeless)
        while (found := await probe(self._bus, window)).frame is None and time.monotonic() < deadline:
            await asyncio.sleep(0.2)
        silent = A11ydError(tr("{app} does not answer on the accessibility bus.", app=window.app))
        if found.exposure == Exposure.UNKNOWN:
            raise silent
        if found.frame is None:
            self._treeless.add(window.id)
            return None, 1
        reader = TreeReader(self._bus, window, found.frame)
        try:
            starts = [found.frame, *(await other_windows(self._bus, found.frame) if window.popups else ())]
            roots = []
            for start in starts:
                roots.append(await reader.read(MOST_NODES, start=start))
                if reader.is_cut_short:
                    raise A11ydError(
                        tr(
                            "The tree of {title} was cut short: it has more than {count} nodes, or some do not answer.",
                            title=window.title,
                            count=MOST_NODES,
                        )
                    )
        except CALL_FAILED:
            raise silent from None
        return replace(roots[0], children=(*roots[0].children, *roots[1:])), reader.scale


def _shape(root: AppNode | None) -> object:
    return root and [
        (node.role, node.name, node.box, node.states - {AtspiState.FOCUSED, AtspiState.ACTIVE}) for node in root.walk()
    ]


def _menu_in(root: AppNode, box: Box) -> AppNode:
    """The node whose children fill a pop-up. With none, the pop-up is not exposed."""

    def fit(node: AppNode) -> float:
        own = [child.box for child in node.children if child.box.area]
        return Box.around(own).iou(box) if own else 0

    best = max(root.walk(), key=fit)
    return best if fit(best) > 0.6 else replace(root, children=())

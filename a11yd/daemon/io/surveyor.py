"""Reads a window's own tree, for its gaps and for the nameless control that has its focus."""

import asyncio
import contextlib
from collections.abc import Callable

from ...atspi.registration import Registration
from ...atspi.tree_reader import TreeReader
from ...live.snapshot import Target
from ...live.snapshotter import History, Snapshotter
from ...schema.app_tree import BUTTON_ROLES, AppNode
from ...schema.atspi_names import AtspiState
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.windows import Window
from ...system.dbus_connection import CALL_FAILED, Reference
from ...tree.gaps import Gaps, gaps_in, may_hold_a_gap
from ...vision.tracking.surface_tracker import Trigger
from ..core.model.events import Event, GapsFound, NamelessControlSeen, OwnFocusMoved
from ..preferences import Preferences, tree_options

SURVEYED_NODES, INNER_NODES, SEARCHED_NODES = 300, 12, 1500
SURVEY_PERIOD = 3  # seconds, at least
DRAWING = 0.1  # seconds; GTK reports a focus before it has moved it


class Surveyor:
    """For as long as one window has the focus."""

    def __init__(
        self,
        registration: Registration,
        snapshotter: Snapshotter,
        preferences: Preferences,
        post: Callable[[Event], None],
        window: Window,
        frame: Reference,
    ) -> None:
        self.frame = frame
        self._registration, self._snapshotter, self._preferences = registration, snapshotter, preferences
        self._post, self._window = post, window
        self._history, self._gaps = History(), Gaps()
        self._focus: Reference | None = None
        self._moved, self._stale = asyncio.Event(), asyncio.Event()

    def see_window(self, window: Window) -> None:
        if window.surface.bounds != self._window.surface.bounds or window.title != self._window.title:
            self._stale.set()
        self._window = window

    def see_focus(self, node: Reference) -> None:
        if node != self._focus:
            self._focus = node
            self._post(OwnFocusMoved(is_outside_gaps=False))
            self._moved.set()
            self._stale.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._survey())
            while await self._moved.wait():
                await asyncio.sleep(DRAWING)
                self._moved.clear()
                with contextlib.suppress(A11ydError, *CALL_FAILED):
                    await self._name()

    async def focused_box(self) -> Box | None:
        with contextlib.suppress(*CALL_FAILED):
            if focus := await self._focused():
                return focus.box
            whole = await self._reader().read(SEARCHED_NODES)
            return next((node.box for node in reversed(whole.walk()) if AtspiState.FOCUSED in node.states), None)
        return None

    def _reader(self) -> TreeReader:
        return TreeReader(self._registration.bus, self._window, self.frame)

    async def _survey(self) -> None:
        self._stale.set()
        while await self._stale.wait():
            self._stale.clear()
            with contextlib.suppress(*CALL_FAILED):
                root = await self._reader().read(SURVEYED_NODES, may_hold_a_gap)
                gaps = gaps_in(root, self._window.surface.bounds)
                if gaps != self._gaps:
                    self._gaps = gaps
                    self._post(GapsFound(gaps))
            await asyncio.sleep(SURVEY_PERIOD)

    async def _focused(self) -> AppNode | None:
        reader = self._reader()
        if self._focus is None or self._focus[0] != reader.frame[0]:
            return None
        node = await reader.read(INNER_NODES, start=self._focus)
        return node if AtspiState.FOCUSED in node.states else None

    async def _name(self) -> None:
        if (focus := await self._focused()) is None:
            return
        if not self._gaps.show(focus.box):
            self._post(OwnFocusMoved(is_outside_gaps=True))
        is_named_by_orca = focus.is_web and focus.role not in BUTTON_ROLES  # from the words beside it
        if not focus.is_nameless or AtspiState.MULTI_LINE in focus.states or is_named_by_orca:
            return
        window, history = self._window, self._history
        if history.options != (options := tree_options(self._preferences.configuration, window.app)):
            history.rebuild(options)
        history.accept(snapshot := await self._snapshotter.take(window, history, None, Trigger.THOROUGH))
        if (node := _twin(snapshot.tree, focus.box)) and not self._moved.is_set():
            self._post(NamelessControlSeen(Target(snapshot, node)))


def _twin(tree: Node, box: Box) -> Node | None:
    """What was recognised in a control's place, if that is one thing only."""
    there = [node for node in tree.leaves() if node.box.shared_with(box) > 0.6 and box.share_in(node.box) > 0.15]
    alike = [node for node in there if node.box.iou(box) > 0.5]
    return alike[0] if len(alike) == 1 else there[0] if len(there) == 1 and there[0].box.share_in(box) > 0.3 else None

"""For testers: scans, drives and audits an app by its pixels."""

import asyncio
import contextlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from PIL import Image

from .auditor import sessions, targets
from .auditor.runner import Report
from .auditor.screen import Screen
from .desktop.x11.desktop import X11Desktop
from .live.clicker import TRIES, Clicker
from .live.gestures import POPUP_DELAY, ClickRequest, Gesture, Mishap, NotAsExpectedError, click_point
from .live.pointer import ChangedError
from .live.sources import OnDemand
from .messages import tr
from .schema.elements import Pixels
from .schema.errors import A11ydError
from .schema.geometry import Box
from .schema.nodes import CONTROLS, Node
from .schema.windows import Window
from .settings import chords
from .tree.layout.builder import build
from .tree.popups import topmost
from .tree.speech.descriptions import described
from .tree.tracking.caret import takes_text
from .tree.tracking.expectation import Expectation
from .vision import image_files
from .vision.recogniser import Recogniser

__all__ = ["A11ydError", "App", "Node", "Report", "audit", "find", "launch", "scan", "window"]

Picture = str | os.PathLike[str] | Image.Image
_recogniser = cache(Recogniser)


def scan(image: Picture) -> Node:
    """The tree of a screenshot."""
    return _tree(_pixels(image))


def audit(image: Picture) -> Report:
    """Runs the pixel rules on a screenshot."""
    pixels, report, source = _pixels(image), Report(), "image" if isinstance(image, Image.Image) else str(image)
    report.judge(Screen(source, Path(source).name, pixels, Box.of(pixels.shape), _tree(pixels)))
    return report


def find(tree: Node, name: str, role: str | None = None) -> Node:
    """The one node with this name, whatever its case. A control comes before the text that labels it."""
    stops = [node for node in tree.walk()[1:] if role in (None, node.role)]
    found = [node for node in stops if _bare(node.name) == _bare(name)]
    found = [node for node in found if node.role in CONTROLS] or found
    if len(found) != 1:
        others = "; ".join(described(node) for node in found or stops if node.name)
        words = tr("Several nodes are called {name!r}: {others}", name=name, others=others)
        raise A11ydError(
            words if found else tr("No node is called {name!r}. There are: {others}", name=name, others=others)
        )
    return found[0]


class App:
    """A running app. Each call takes a new snapshot of its window."""

    def __init__(self, desktop: X11Desktop, current: Callable[[], Window]) -> None:
        self._desktop, self._current = desktop, current
        self._source = OnDemand(desktop)
        self._clicker = Clicker(desktop, self._source.snapshotter)

    def scan(self) -> Node:
        """The tree of its window, with any open menus."""
        return asyncio.run(self._source.take(self._current())).tree

    def find(self, name: str, role: str | None = None, timeout: float = 5) -> Node:
        """Waits for the one node with this name. While a menu is open, only that is searched."""
        deadline = time.monotonic() + timeout
        while True:
            try:
                return find(topmost(self.scan()), name, role)
            except A11ydError:
                if time.monotonic() > deadline:
                    raise
            time.sleep(0.1)

    def click(self, target: str | Node, role: str | None = None) -> None:
        """Clicks once, if the app responds, the node is still there and nothing covers it."""
        for _ in range(TRIES):
            node = self.find(target, role) if isinstance(target, str) else self._again(target)
            with contextlib.suppress(NotAsExpectedError):
                asyncio.run(self._click(node))
                return
        raise ChangedError

    def type(self, text: str) -> None:
        self._current()
        self._desktop.type_text(text)

    def press(self, key: str) -> None:
        """Such as "Enter" or "Control+S"."""
        *modifiers, name = chords.parsed(key, is_binding=False).split("+")
        self._current()
        self._desktop.press_key("+".join([*(f"{modifier}_L" for modifier in modifiers), name]))

    def audit(self, tab_walk: bool = False) -> Report:
        report = Report()
        asyncio.run(sessions.audit_window(report, self._desktop, self._source, self._current(), tab_walk))
        if report.errors:
            raise A11ydError(report.errors[0])
        return report

    def _again(self, node: Node) -> Node:
        now = topmost(self.scan()).find(node.id)
        if now is None or (now.role, _bare(now.name)) != (node.role, _bare(node.name)) or now.box.iou(node.box) < 0.5:
            raise A11ydError(tr("{item} is no longer there.", item=described(node)))
        return now

    async def _click(self, node: Node) -> None:
        assert self._source.snapshot
        expected = Expectation.of(topmost(self._source.snapshot.tree), node)
        request = ClickRequest(
            expected, lambda own: Gesture(click_point(own.node, takes_text(own.node))), is_urgent=True
        )
        try:
            result = await self._clicker.click(self._source, request)
            await asyncio.sleep(2 * POPUP_DELAY)
        finally:
            self._clicker.pointer.put_back()
        if result.mishap == Mishap.TOO_LATE:
            raise A11ydError(tr("{item} changed just as it was clicked.", item=described(node)))


def window(title: str | None = None) -> App:
    """The app whose window has the focus, or has this in its title."""
    desktop = X11Desktop()
    first = targets.window_of(desktop, title)

    def current() -> Window:
        own = [one for one in (desktop.focused_window(), *desktop.windows()) if one and one.pid == first.pid]
        if not own:
            raise A11ydError(tr("{title} has closed.", title=first.title))
        return targets.in_front(desktop, own[0])

    return App(desktop, current)


@contextlib.contextmanager
def launch(command: Sequence[str | os.PathLike[str]], private: bool = False) -> Iterator[App]:
    """Runs a program for the length of a `with` block. With no display, or if `private`, on a virtual desktop."""
    with targets.launched([os.fspath(word) for word in command], private) as program:
        yield App(program.desktop, program.window)


def _pixels(image: Picture) -> Pixels:
    return image_files.pixels_of(image) if isinstance(image, Image.Image) else image_files.load(Path(image))


def _tree(pixels: Pixels) -> Node:
    return build(_recogniser().recognise(pixels).elements, Box.of(pixels.shape))


def _bare(name: str) -> str:
    return " ".join(name.casefold().split()).rstrip(".:…")

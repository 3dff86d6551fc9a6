"""Moves the pointer onto a window that has the focus and is not covered there, and puts it back afterwards."""

import asyncio
import contextlib
import time

from ..desktop.protocol import Desktop
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.geometry import Point
from ..schema.windows import Surface, Window
from .sources import SnapshotSource

LONGEST_WAIT = 2.0  # seconds for modifiers to go up, or for a frozen pointer to move
POLL = 0.01
WHEEL_DELAY = 0.06  # seconds for the app to take a turn of the wheel


class ChangedError(A11ydError):
    """The window is no longer as its last snapshot has it."""

    def __init__(self) -> None:
        super().__init__(tr("The window keeps changing."))


class Pointer:
    """Points that it takes are relative to the window."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._away: tuple[Point, Point] | None = None  # where the user left the pointer, and where we did

    async def wait_for_modifiers(self) -> None:
        """A Shift, or a desktop shortcut's Alt or Super, would turn a click into another command."""
        deadline = time.monotonic() + LONGEST_WAIT
        while self._desktop.modifiers_are_held():
            if time.monotonic() > deadline:
                raise A11ydError(tr("A modifier key is held down."))
            await asyncio.sleep(POLL)

    def check_place(self, source: SnapshotSource, window: Window, surface: Surface, point: Point) -> None:
        """That the window is where it was, with the same pop-ups."""
        if self._focused(source, window).surfaces != window.surfaces:
            raise ChangedError
        self._check_cover(window, surface, point)

    def move(self, window: Window, point: Point) -> None:
        pointer, there = self._desktop.pointer(), window.point_on_screen(point)
        self._away = self._away[0] if self._away and self._away[1] == pointer else pointer, there
        self._desktop.move_pointer(there)

    def is_at(self, window: Window, point: Point) -> bool:
        return self._desktop.pointer() == window.point_on_screen(point)

    async def arrives(self, window: Window, point: Point) -> bool:
        deadline = time.monotonic() + LONGEST_WAIT
        while not self.is_at(window, point) and time.monotonic() < deadline:
            await asyncio.sleep(POLL)
        return self.is_at(window, point)

    def hover(self, source: SnapshotSource, window: Window, surface: Surface, point: Point) -> None:
        self._focused(source, window)
        self._check_cover(window, surface, point)
        self.move(window, (point[0] - 1, point[1]))  # some toolkits wait for a move within the control
        self.move(window, point)

    async def scroll(self, source: SnapshotSource, window: Window, surface: Surface, point: Point, down: bool) -> None:
        await self.wait_for_modifiers()
        self.check_place(source, window, surface, point)
        self.move(window, point)
        self._desktop.turn_wheel(down)
        self.put_back_in(WHEEL_DELAY)

    def stay(self) -> None:
        """It is not put back from where it is now."""
        self._away = None

    def put_back_in(self, seconds: float) -> None:
        """Unless it has been moved again by then, as for the next click."""
        away = self._away
        asyncio.get_running_loop().call_later(seconds, lambda: self.put_back() if self._away is away else None)

    def put_back(self, even_from_a_popup: bool = False) -> None:
        """Unless a pop-up is open, which that might close, or the user has moved it since."""
        if self._away is None:
            return
        if not even_from_a_popup and (window := self._desktop.focused_window()) and window.popups:
            return
        (home, left_at), self._away = self._away, None
        if self._desktop.pointer() == left_at:
            with contextlib.suppress(A11ydError):  # its monitor or the permission has gone
                self._desktop.move_pointer(home)

    def _focused(self, source: SnapshotSource, window: Window) -> Window:
        now = source.focused_window()
        if now is None or (now.id, now.pid) != (window.id, window.pid):
            raise A11ydError(tr("The window no longer has the focus."))
        return now

    def _check_cover(self, window: Window, surface: Surface, point: Point) -> None:
        if not self._desktop.is_on_top(surface, window.point_on_screen(point)):
            raise A11ydError(tr("Another window covers it."))

"""The only place that presses the mouse button or turns the wheel, and the checks that come first."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ..desktop.processes import is_stopped
from ..desktop.protocol import Desktop
from ..messages import tr
from ..schema.actions import PRESSES, Press
from ..schema.errors import A11ydError
from ..schema.geometry import Box, Point
from ..schema.nodes import Node
from ..schema.roles import Role
from ..schema.windows import Surface, Window
from ..vision.pixel_diff import looks_the_same
from .snapshot import Look

HOLD = 0.06  # seconds; games poll the button
POPUP_DELAY = 0.15
BETWEEN = 0.03
ARRIVING = 0.1  # some toolkits ignore the wheel until they have dealt with the pointer's move
LONGEST_CHORD = LONGEST_ANSWER = 2.0
LONGEST_INSTANT = 0.5  # between check and press; a daemon that stood still for longer checks again
SHIMMER = 64  # of 255: an animated background changes by less than this from one look to the next, and words by more


class ChangedError(A11ydError):
    """The pixels are no longer those that were recognised."""


@dataclass(frozen=True)
class Gesture:
    """Points are relative to the window."""

    point: Point
    press: Press = PRESSES["activate"]
    drag_to: Point | None = None
    notches: int = 0  # of the wheel, upwards, in place of a press
    at_end: Callable[[], Awaitable[None]] | None = None  # while the pointer is there, and the button still down


def click_point(node: Node, edit: bool) -> Point:
    box = node.grip or node.box
    if node.role == Role.COMBOBOX and not edit:
        return box.right - min(box.height, box.width) // 3, box.centre[1]
    if not edit:
        return box.centre
    # Not the right end, which may hold spin arrows or a clear button.
    if node.lines:
        text = node.lines[-1].box
        return min(text.right, box.right - 4), text.centre[1]
    return box.x + box.width // 3, box.y + min(box.height // 2, 20)


class Clicker:
    def __init__(self, desktop: Desktop, framed_window: Callable[[], Window | None]) -> None:
        self._desktop, self._framed_window = desktop, framed_window
        self._away: tuple[Point, Point] | None = None  # where the user left the pointer, and where we did

    async def wait_for_modifiers(self) -> None:
        """A desktop shortcut's Alt or Super would turn the click into another command."""
        deadline = time.monotonic() + LONGEST_CHORD
        while self._desktop.modifiers_are_held():
            if time.monotonic() > deadline:
                raise A11ydError(tr("A modifier key is held down."))
            await asyncio.sleep(0.02)

    async def wait_for_app(self, window: Window) -> None:
        """A hung app would take the click much later, on whatever it shows by then."""
        if is_stopped(window.pid) or not await asyncio.to_thread(self._desktop.answers, window, LONGEST_ANSWER):
            raise A11ydError(tr("{title} is not responding.", title=window.title or window.app))

    async def perform(self, look: Look, node: Node, gesture: Gesture, just_read: bool) -> None:
        """Where the row was `just_read`, its background may shimmer."""
        start, end = (_on_screen(look, place) for place in (gesture.point, gesture.drag_to or gesture.point))
        pointer, desktop, press = self._desktop.pointer(), self._desktop, gesture.press
        checked_at = self._check(look, node, start, SHIMMER if just_read else 0)
        try:
            self._go(pointer, start, end)
        except A11ydError:
            # A screen reader's key grab freezes the pointer for a moment, after which the check is out of date.
            if await self._pointer_reaches(start):
                raise ChangedError(tr("The window keeps changing.")) from None
            raise
        with contextlib.ExitStack() as ending:
            ending.callback(lambda: asyncio.get_running_loop().call_later(POPUP_DELAY, self.put_pointer_back))
            if gesture.notches:
                await asyncio.sleep(ARRIVING)
                self._check_place(look, look.surface_of(node), start)
            elif time.monotonic() - checked_at > LONGEST_INSTANT:
                raise ChangedError(tr("The window keeps changing."))
            for _ in range(abs(gesture.notches)):
                desktop.turn_wheel(gesture.notches < 0)
            if gesture.notches and gesture.at_end:
                await gesture.at_end()
            if press.modifier:
                desktop.set_key(press.modifier, True)
                ending.callback(desktop.set_key, press.modifier, False)
            for index in range(0 if gesture.notches else press.times):
                if index:
                    await asyncio.sleep(BETWEEN)
                await self._press(gesture, end)

    async def _pointer_reaches(self, point: Point) -> bool:
        deadline = time.monotonic() + LONGEST_ANSWER
        while self._desktop.pointer() != point and time.monotonic() < deadline:
            await asyncio.sleep(BETWEEN)
        return self._desktop.pointer() == point

    async def _press(self, gesture: Gesture, end: Point) -> None:
        is_secondary = gesture.press.is_secondary
        self._desktop.set_button(True, is_secondary)
        try:
            await asyncio.sleep(HOLD)
            if gesture.drag_to:
                self._desktop.move_pointer(end)
                await asyncio.sleep(HOLD)
            if gesture.at_end:
                await gesture.at_end()
        finally:
            self._desktop.set_button(False, is_secondary)

    def hover(self, look: Look, surface: Surface, point: Point, for_good: bool = False) -> None:
        point = _on_screen(look, point)
        self._check_focus(look)
        if not self._desktop.is_on_top(surface, point):
            raise A11ydError(tr("Another window covers it."))
        # Some toolkits wait for a move within the control.
        self._go(self._desktop.pointer(), (point[0] - 1, point[1]), point)
        self._desktop.move_pointer(point)
        self._away = None if for_good else self._away

    def turn_wheel(self, look: Look, point: Point, down: bool) -> None:
        point = _on_screen(look, point)
        self._check_place(look, look.top_surface, point)
        self._go(self._desktop.pointer(), point, point)
        self._desktop.turn_wheel(down)
        asyncio.get_running_loop().call_later(HOLD, self.put_pointer_back)

    def _go(self, pointer: Point, start: Point, end: Point) -> None:
        self._away = self._away[0] if self._away and self._away[1] == pointer else pointer, end
        self._desktop.move_pointer(start)

    def put_pointer_back(self, even_from_a_popup: bool = False) -> None:
        """Unless a pop-up is open, which that might close, or the user has moved it since."""
        window = self._away and not even_from_a_popup and self._desktop.focused_window()
        if self._away and not (window and window.popups):
            (home, left_at), self._away = self._away, None
            if self._desktop.pointer() == left_at:
                with contextlib.suppress(A11ydError):  # its monitor or the permission has gone
                    self._desktop.move_pointer(home)

    def _check_focus(self, look: Look) -> Window:
        now = self._framed_window()
        if now is None or (now.id, now.pid) != (look.window.id, look.window.pid):
            raise A11ydError(tr("The window no longer has the focus."))
        return now

    def _check_place(self, look: Look, surface: Surface, point: Point) -> None:
        if self._check_focus(look).surfaces != look.window.surfaces:
            raise ChangedError(tr("The window keeps changing."))
        if not self._desktop.is_on_top(surface, point):
            raise A11ydError(tr("Another window covers it."))

    def _check(self, look: Look, node: Node, point: Point, tolerance: int) -> float:
        """Returns when the pixels were taken."""
        surface = look.surface_of(node)
        self._check_place(look, surface, point)
        frame, top = look.frames[surface.id], node.box.y + look.window.surface.box.y - surface.box.y
        row = Box(0, top, surface.box.width, node.box.height).overlap(Box.of(frame.pixels.shape))
        lower = look.window.surfaces[: look.window.surfaces.index(surface) + 1]
        above = [tip for tip in self._desktop.tooltips(look.window) if tip not in lower]
        tooltips = [popup.box.moved(-surface.box.x, -surface.box.y) for popup in above]
        now, taken_at = self._desktop.capture(surface, row), time.monotonic()  # last, to keep the instant short
        for mark in [*(frame.text_cursor.boxes if frame.text_cursor else ()), *tooltips]:
            cell = mark.overlap(row)
            now[cell.moved(0, -row.y).slices] = frame.pixels[cell.slices]
        if not looks_the_same(frame.pixels[row.slices], now, tolerance):
            raise ChangedError(tr("The window keeps changing."))
        return taken_at


def _on_screen(look: Look, point: Point) -> Point:
    return point[0] + look.window.surface.box.x, point[1] + look.window.surface.box.y

"""The only place that presses the mouse button or turns the wheel, and the checks that come first."""

import asyncio
import time

from ..desktop.protocol import Desktop
from ..schema.errors import A11ydError
from ..schema.geometry import Box, Point
from ..schema.nodes import Node
from ..schema.windows import Surface
from ..tree.identity import popups
from ..vision.changes import looks_the_same
from .look import Look

HOLD = 0.06  # seconds; games poll the button
POPUP_DELAY = 0.15
LONGEST_CHORD = 2.0
SHIMMER = 64  # of 255: an animated background changes by less than this from one look to the next, and words by more


class ChangedError(A11ydError):
    """The pixels are no longer those that were recognised."""


def click_point(node: Node, edit: bool) -> Point:
    box = node.grip or node.box
    if node.role == "combobox" and not edit:
        return box.right - min(box.height, box.width) // 3, box.centre[1]
    if not edit:
        return box.centre
    # Not the right end, which may hold spin arrows or a clear button.
    if node.lines:
        text = node.lines[-1].box
        return min(text.right, box.right - 4), text.centre[1]
    return box.x + box.width // 3, box.y + min(box.height // 2, 20)


class Clicker:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._away: tuple[Point, Point] | None = None  # where the user left the pointer, and where we did

    async def wait_for_modifiers(self) -> None:
        """A desktop shortcut's Alt or Super would turn the click into another command."""
        deadline = time.monotonic() + LONGEST_CHORD
        while self._desktop.modifiers_are_held():
            if time.monotonic() > deadline:
                raise A11ydError("A modifier key is held down.")
            await asyncio.sleep(0.02)

    async def click(self, look: Look, node: Node, point: Point, drag_to: Point | None, just_read: bool) -> None:
        """Points are relative to the window. Where the row was `just_read`, its background may shimmer."""
        x, y = look.window.surface.box[:2]
        start, end = ((place[0] + x, place[1] + y) for place in (point, drag_to or point))
        pointer = self._desktop.pointer()
        self._check(look, node, start, SHIMMER if just_read else 0)
        self._go(pointer, start, end)
        self._desktop.set_button(True)
        try:
            await asyncio.sleep(HOLD)
            if drag_to:
                self._desktop.move_pointer(end)
                await asyncio.sleep(HOLD)
        finally:
            self._desktop.set_button(False)
            asyncio.get_running_loop().call_later(POPUP_DELAY, self.put_pointer_back)

    def turn_wheel(self, look: Look, point: Point, down: bool) -> None:
        window = look.window
        point = point[0] + window.surface.box.x, point[1] + window.surface.box.y
        self._check_place(look, look.top_surface, point)
        self._go(self._desktop.pointer(), point, point)
        self._desktop.turn_wheel(down)
        asyncio.get_running_loop().call_later(HOLD, self.put_pointer_back)

    def _go(self, pointer: Point, start: Point, end: Point) -> None:
        self._away = self._away[0] if self._away and self._away[1] == pointer else pointer, end
        self._desktop.move_pointer(start)

    def put_pointer_back(self) -> None:
        """Unless a pop-up is open, which that might close, or the user has moved it since."""
        window = self._away and self._desktop.focused_window()
        if self._away and not (window and window.popups):
            (home, left_at), self._away = self._away, None
            if self._desktop.pointer() == left_at:
                self._desktop.move_pointer(home)

    def _check_place(self, look: Look, surface: Surface, point: Point) -> None:
        now = self._desktop.focused_window()
        if now is None or now.id != look.window.id:
            raise A11ydError("The window no longer has the focus.")
        if now.surfaces != look.window.surfaces:
            raise ChangedError("The window keeps changing.")
        if not self._desktop.is_on_top(surface, point):
            raise A11ydError("Another window covers it.")

    def _check(self, look: Look, node: Node, point: Point, tolerance: int) -> None:
        surface = _surface_of(look, node)
        self._check_place(look, surface, point)
        frame, top = look.frames[surface.id], node.box.y + look.window.surface.box.y - surface.box.y
        row = Box(0, top, surface.box.width, node.box.height).overlap(Box.of(frame.pixels.shape))
        now = self._desktop.capture(surface, row)
        for mark in frame.cursor.marks if frame.cursor else ():
            cell = mark.overlap(row)
            now[cell.moved(0, -row.y).slices] = frame.pixels[cell.slices]
        if not looks_the_same(frame.pixels[row.slices], now, tolerance):
            raise ChangedError("The window keeps changing.")


def _surface_of(look: Look, node: Node) -> Surface:
    window = look.window
    boxes = [popup.box.moved(*window.surface.box[:2]) for popup in popups(look.tree) if popup.find(node.id)]
    return next((surface for surface in window.popups if surface.box in boxes), window.surface)

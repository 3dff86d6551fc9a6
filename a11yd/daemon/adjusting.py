"""Sets a slider or a knob, by the wheel or by a drag, and reads it back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.geometry import Point
from ..schema.nodes import Node
from ..tree.values import handle_point
from .clicking import POPUP_DELAY, Gesture
from .operating import Operator
from .surroundings import Surroundings
from .tooltips import tooltip_text

STEPS = {"increase": 5, "decrease": -5, "increase-fine": 1, "decrease-fine": -1}  # of 100, or notches of the wheel
STRAIGHT_DRAG = 2  # pixels for each step
READ_BACK = 0.2  # seconds more for a knob to move, before another way is tried
NOISE = 2  # of 100, in a handle's place

Way = Callable[[Node, float], Gesture]


def by_wheel(node: Node, change: float) -> Gesture:
    return Gesture(node.box.centre, notches=round(change))


def by_handle(node: Node, change: float) -> Gesture:
    start, position = (node.grip or node.box).centre, node.position or 0
    here, there, end = (handle_point(node, at) for at in (position, position + change, position + 100 * change))
    if node.box.is_squarish:
        return Gesture(here, drag_to=there)
    move = [b - a or (c > a) - (c < a) for a, b, c in zip(here, there, end, strict=True)]  # at least a pixel
    return Gesture(start, drag_to=(start[0] + move[0], start[1] + move[1]))


def by_straight_drag(node: Node, change: float) -> Gesture:
    start: Point = (node.grip or node.box).centre
    return Gesture(start, drag_to=(start[0], start[1] - round(STRAIGHT_DRAG * change)))


@dataclass
class Adjuster:
    around: Surroundings
    operator: Operator

    async def change(self, change: float) -> None:
        operator, node = self.operator, self.operator.place.node
        if node is None or node.role != "slider":
            raise A11ydError(tr("There is no slider or knob here."))
        if node.position is not None and not node.box.is_squarish:
            await operator.report(await operator.click(lambda _, own: by_handle(own, change)))
            return
        with operator.reporter.hushed():
            await self._turn(node, change)

    async def _turn(self, node: Node, change: float) -> None:
        """The wheel comes first: unlike a press, it cannot make a value jump."""
        app, say = self.operator.sight.window.app, self.around.say
        drag: Way = by_straight_drag if app in self.around.straight_knobs else by_handle
        is_at_end = node.position is not None and not NOISE <= node.position + NOISE * change / abs(change or 1) <= 98
        for way in [by_wheel] if node.position is None or is_at_end else [by_wheel, drag]:
            has_moved, tip = await self._try(way, change)
            if has_moved or tip:
                break
        after = self.operator.place.node
        self.operator.place.acknowledge()
        if after is None or after.id != node.id:
            say(tip or tr("The window changed."))
            return
        moved = (after.position or 0) - (node.position or 0) if None not in (after.position, node.position) else 0
        if way is not by_wheel and (not has_moved or (moved * change < 0 and abs(moved) > NOISE)):
            self.around.straight_knobs ^= {app}
            what = tr("It went the other way.") if has_moved else tr("It did not move.")
            say(tr("{what} The next press drags it differently.", what=what))
        elif tip:
            say(tip)
        elif not has_moved:
            say(tr("Nothing changed that a11yd can read."))
        elif after.value == node.value:  # or the screen reader speaks it
            say(tr("Moved. {value}", value=after.value or after.description))

    async def _try(self, way: Way, change: float) -> tuple[bool, str]:
        """Whether it looks otherwise now, and the words of any tooltip, in which many knobs show their value."""
        around, sight, place = self.around, self.operator.sight, self.operator.place
        await self.operator.click(lambda _, own: way(own, change))
        before, node = sight.look, place.node
        assert before and node
        await asyncio.sleep(POPUP_DELAY / 2)
        tip = await tooltip_text(around, before.window, before.window.popups)
        await asyncio.sleep(POPUP_DELAY)
        for wait in (READ_BACK, 0):
            after = await sight.refresh()
            same = after.tree.find(node.id)
            is_same_size = after.window.surface == before.window.surface
            if not (same and is_same_size and same.value == node.value):
                return True, tip
            if (before.picture_of(node) != after.picture_of(node)).any():
                return True, tip
            await asyncio.sleep(wait * (not tip))
        return False, tip

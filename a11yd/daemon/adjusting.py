"""Sets a slider or a knob, by the wheel or by a drag, and reads it back."""

import asyncio
import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..live.pointer import POPUP_DELAY, Gesture
from ..live.snapshot import Look
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.geometry import Point
from ..schema.knobs import is_knob
from ..schema.nodes import Node
from ..schema.roles import Role
from ..tree.layout.slider_values import handle_point
from .operating import Operator
from .surroundings import Knobs, Surroundings
from .tooltips import tooltip_text

STEPS = {"increase": 5, "decrease": -5, "increase-fine": 1, "decrease-fine": -1}  # of 100
STRAIGHT_DRAG = 2  # pixels for each step
READ_BACK = 0.2  # seconds more for a knob to move, before another way is tried
NOISE = 2  # of 100, in a handle's place

Way = Callable[[Node, float], Gesture]


def by_wheel(node: Node, notches: float) -> Gesture:
    return Gesture(node.box.centre, notches=round(notches))


def by_handle(node: Node, change: float) -> Gesture:
    start, position = (node.grip or node.box).centre, node.position or 0
    if is_knob(node.box):
        return Gesture(handle_point(node, position), drag_to=handle_point(node, position + change))
    spans = [(b - a) * change / 100 for a, b in zip(handle_point(node, 0), handle_point(node, 100), strict=True)]
    move = [math.ceil(span) if span > 0 else math.floor(span) for span in spans]
    return Gesture(start, drag_to=(start[0] + move[0], start[1] + move[1]))


def by_straight_drag(node: Node, change: float) -> Gesture:
    start: Point = (node.grip or node.box).centre
    return Gesture(start, drag_to=(start[0], start[1] - round(STRAIGHT_DRAG * change)))


def _ways(knob: Node, change: float, knobs: Knobs) -> list[tuple[Way, float]]:
    """The wheel comes first: unlike a press, it cannot make a value jump. It goes by one notch until that is known."""
    notches = math.copysign(max(1, round(abs(change) / knobs.notch)) if knobs.notch else 1, change)
    if knob.position is None or (knob.position >= 100 - NOISE if change > 0 else knob.position <= NOISE):
        return [(by_wheel, notches)]
    if knobs.notch > 2 * abs(change):
        return [(by_straight_drag, change)]
    # Twice until the wheel is known to work, since a busy app can drop the first turn.
    turns: list[tuple[Way, float]] = [(by_wheel, notches)] * (1 if knobs.notch else 2)
    return [*turns, (by_straight_drag if knobs.drags_straight else by_handle, change)]


@dataclass
class Adjuster:
    around: Surroundings
    operator: Operator

    async def change(self, change: float) -> None:
        operator, node = self.operator, self.operator.place.node
        if node is None or node.role != Role.SLIDER:
            raise A11ydError(tr("There is no slider or knob here."))
        if not change:
            return
        if node.position is not None and not is_knob(node.box):
            await operator.report(await operator.click(lambda _, own: by_handle(own, change)))
            return
        with operator.reporter.hushed():
            await self._turn(node, change)

    async def _turn(self, node: Node, change: float) -> None:
        knobs, place, say = self.around.knobs[self.operator.sight.window.app], self.operator.place, self.around.say
        for way, amount in _ways(node, change, knobs):
            has_moved, tip = await self._try(way, amount)
            if has_moved or tip:
                break
        place.acknowledge()
        if (after := place.node) is None or after.id != node.id:
            say(tip or tr("The window changed."))
            return
        moved = after.position - node.position if after.position is not None and node.position is not None else 0
        if way is by_wheel and moved and NOISE < (after.position or 0) < 100 - NOISE:
            knobs.notch = abs(moved / amount)
        is_wrong_way = moved * change < 0 and abs(moved) > NOISE
        if way is not by_wheel and abs(change) > NOISE and (is_wrong_way or not (has_moved or tip)):
            knobs.drags_straight ^= True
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
        around, sight = self.around, self.operator.sight
        tip, earlier = "", list[tuple[Look, Node]]()

        def gesture(look: Look, node: Node) -> Gesture:
            earlier.append((look, node))
            return replace(way(node, change), at_end=read_tooltip)

        async with contextlib.AsyncExitStack() as stack:

            async def read_tooltip() -> None:
                nonlocal tip
                # Until the app has drawn again what its tooltip covered.
                await stack.enter_async_context(sight.averted())
                await asyncio.sleep(POPUP_DELAY)
                tip = await tooltip_text(around, sight.window)

            await self.operator.click(gesture)
            around.clicker.put_pointer_back(even_from_a_popup=True)
            await asyncio.sleep(2 * POPUP_DELAY if tip else 0)
        before, node = earlier[-1]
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

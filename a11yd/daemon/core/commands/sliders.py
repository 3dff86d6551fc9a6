"""Sets a slider or a knob, by the wheel or by a drag, and reads it back."""

import math
from collections.abc import Callable

from ....live.gestures import Gesture, by_handle, by_straight_drag, by_wheel
from ....live.snapshot import Target
from ....messages import tr
from ....schema.actions import Action
from ....schema.copying import replace
from ....schema.errors import A11ydError
from ....schema.knobs import is_knob
from ....schema.nodes import Node
from ....schema.roles import Role
from ..model.effects import Say
from ..model.jobs import Refresh
from ..model.state import DaemonState, Knobs, Visit
from ..model.steps import Steps, sleep
from ..windows.announcer import hushed
from .activation import click, report

STEPS = {Action.INCREASE: 5, Action.DECREASE: -5, Action.INCREASE_FINE: 1, Action.DECREASE_FINE: -1}  # of 100
READ_BACK = 0.2  # seconds more for a knob to move, before another way is tried
NOISE = 2  # of 100, in a handle's place

Way = Callable[[Node, float], Gesture]


def change(state: DaemonState, visit: Visit, amount: float) -> Steps[None]:
    node = visit.cursor.node
    if node is None or node.role != Role.SLIDER:
        raise A11ydError(tr("There is no slider or knob here."))
    if not amount:
        return
    if node.position is not None and not is_knob(node.box):
        result = yield from click(state, visit, visit.cursor.heard, lambda target: by_handle(target.node, amount))
        yield from report(state, visit, result)
    else:
        yield from hushed(state, visit, _turn(state, visit, node, amount))
    if (after := visit.cursor.node) and after.id == node.id:  # a value that is printed in its row has changed with it
        visit.cursor.go_to(after, state.now)


def _ways(knob: Node, amount: float, knobs: Knobs) -> list[tuple[Way, float]]:
    """The wheel comes first: unlike a press, it cannot make a value jump. It goes by one notch until that is known."""
    notches = math.copysign(max(1, round(abs(amount) / knobs.notch)) if knobs.notch else 1, amount)
    if knob.position is None or (knob.position >= 100 - NOISE if amount > 0 else knob.position <= NOISE):
        return [(by_wheel, notches)]
    if knobs.notch > 2 * abs(amount):
        return [(by_straight_drag, amount)]
    # Twice until the wheel is known to work, since a busy app can drop the first turn.
    turns: list[tuple[Way, float]] = [(by_wheel, notches)] * (1 if knobs.notch else 2)
    return [*turns, (by_straight_drag if knobs.drags_straight else by_handle, amount)]


def _turn(state: DaemonState, visit: Visit, node: Node, amount: float) -> Steps[None]:
    knobs = state.memory.knobs[visit.app]
    for way, size in _ways(node, amount, knobs):
        has_moved, tip = yield from _try(state, visit, way, size)
        if has_moved or tip:
            break
    if (after := visit.cursor.node) is None or after.id != node.id:
        yield Say(tip or tr("The window changed."))
        return
    moved = after.position - node.position if after.position is not None and node.position is not None else 0
    if way is by_wheel and moved and NOISE < (after.position or 0) < 100 - NOISE:
        knobs.notch = abs(moved / size)
    is_wrong_way = moved * amount < 0 and abs(moved) > NOISE
    if way is not by_wheel and abs(amount) > NOISE and (is_wrong_way or not (has_moved or tip)):
        knobs.drags_straight = not knobs.drags_straight
        what = tr("It went the other way.") if has_moved else tr("It did not move.")
        yield Say(tr("{what} The next press drags it differently.", what=what))
    elif tip:
        yield Say(tip)
    elif not has_moved:
        yield Say(tr("Nothing changed that a11yd can read."))
    elif after.value == node.value:  # or the screen reader speaks it
        yield Say(tr("Moved. {value}", value=after.value or after.description))


def _try(state: DaemonState, visit: Visit, way: Way, size: float) -> Steps[tuple[bool, str]]:
    """Whether it looks otherwise now, and the words of any tooltip, in which many knobs show their value."""
    before, tip, _ = yield from click(
        state, visit, visit.cursor.heard, lambda target: replace(way(target.node, size), reads_tooltip=True)
    )
    for wait in (0, 0 if tip else READ_BACK):
        yield from sleep(wait)
        after = yield from Refresh()
        same = after.tree.find(before.node.id)
        if same is None or same.value != before.node.value or after.window.surface != before.snapshot.window.surface:
            return True, tip
        if not before.looks_like(Target(after, before.node)):
            return True, tip
    return False, tip

"""Performs the commands for a visited window, one after another."""

from ....messages import tr
from ....schema.actions import PRESSES, Action, Press, Request, Verb
from ....schema.commands import Command
from ....schema.errors import A11ydError
from ....schema.keys import Key
from ....schema.roles import Role
from ....tree.browse.navigation import MOVES
from ....tree.tracking.caret import takes_text
from ..model.bindings import CLICKS, EDITING, GUARDED, TABS, Mode
from ..model.browse_cursor import REACTION, Heard
from ..model.effects import Say
from ..model.state import DaemonState, Order, Visit
from ..model.steps import Start, Steps, Wait
from ..windows.modes import mode_words, set_mode
from . import activation, browse, fields, labels, readout, sliders

SLOW = 3  # seconds for one command, after which the user is told why the next ones wait
MOVING = {*MOVES, *browse.FINDS, Action.PLAIN_TEXT}


def give(state: DaemonState, visit: Visit, order: Order, keys: list[Key] | None = None) -> Steps[None]:
    """Queues a command. `keys` have been typed for the field that it enters."""
    yield from labels.interrupt(state, visit)
    action = _action_of(order)
    if action in CLICKS and any(_action_of(earlier) in MOVING for earlier in visit.orders):
        order.heard = None  # the cursor is still on its way, so its place has not been spoken
    if action == Action.ACTIVATE and order.heard is None:  # it may have been meant for a field
        state.keyboard.dropped_until = max(state.keyboard.dropped_until, state.now + REACTION)
    elif action == Action.ACTIVATE and visit.mode not in (Mode.APP, Mode.ENTERING) and takes_text(visit.cursor.node):
        yield from fields.begin_entering(state, visit, list(keys or ()))
        order.is_by_typing = bool(keys)
    visit.orders.append(order)
    if len(visit.orders) == 1:
        yield Start(_perform_all(state, visit), visit)
    elif visit.mode in GUARDED and state.now - visit.order_began > SLOW:
        toggle = state.bindings.spoken(Action.BROWSE_TOGGLE)
        yield Say(tr("a11yd is still reading. {key} gives the keys to the app.", key=toggle))


def drop_waiting(visit: Visit) -> Steps[None]:
    """All but the one that is being performed."""
    dropped = [visit.orders.pop() for _ in range(len(visit.orders) - 1)]
    for order in dropped:
        order.is_settled = True
    if any(_action_of(order) in CLICKS for order in dropped):
        yield Say(tr("Not clicked. {cause}", cause=tr("Browse mode was turned off first.")))


def _action_of(order: Order) -> Action | None:
    return order.command.action if isinstance(order.command, Command) else None


def _perform_all(state: DaemonState, visit: Visit) -> Steps[None]:
    visit.order_began = state.now
    if not visit.is_ready:
        yield from Wait(lambda: visit.is_ready and (visit.has_greeted or visit.has_failed or visit.scope.gaps))
    while visit.orders:
        order, visit.order_began = visit.orders[0], state.now
        action = _action_of(order)
        order.is_settled = action not in MOVING
        try:
            if isinstance(order.command, Request):
                yield from _serve(state, visit, order.command)
            else:
                yield from _perform(state, visit, order, order.command)
        except A11ydError as error:
            is_click = action is None or action in CLICKS or action in sliders.STEPS
            yield Say(tr("Not clicked. {cause}", cause=error) if is_click else str(error))
        visit.orders.popleft().is_settled = True


def _perform(state: DaemonState, visit: Visit, order: Order, command: Command) -> Steps[None]:
    action = command.action
    if action in CLICKS and visit.mode == Mode.APP:
        raise A11ydError(mode_words(visit.mode, state.bindings.spoken(Action.BROWSE_TOGGLE)))
    if action == Action.ACTIVATE:
        yield from _activate(state, visit, order.heard, order.is_by_typing)
    elif action in PRESSES:
        yield from activation.press(state, visit, order.heard, PRESSES[action])
    elif action in CLICKS:
        yield from activation.set_expanded(state, visit, order.heard, action == Action.EXPAND)
    elif action in sliders.STEPS:
        yield from sliders.change(state, visit, sliders.STEPS[action])
    elif action in readout.ACTIONS:  # beside the other commands, since a model may take seconds
        yield Start(readout.read(state, visit, command), visit)
    elif action == Action.PLAIN_TEXT:
        yield from browse.toggle_plain_text(state, visit)
    elif action == Action.READ_TOOLTIPS:
        yield from labels.label_from_tooltips(state, visit)
    elif action in TABS and visit.mode in (*EDITING, Mode.AT_FIELD):
        yield from fields.tab(state, visit, action)
    else:
        yield from browse.move(state, visit, action, command.text)


def _activate(state: DaemonState, visit: Visit, heard: Heard | None, is_by_typing: bool = False) -> Steps[None]:
    node = visit.cursor.node
    if visit.mode == Mode.ENTERING:
        yield from fields.enter(state, visit, heard, not is_by_typing)
    elif visit.mode == Mode.ADJUSTING:
        set_mode(state, visit, Mode.BROWSING)
        yield Say(tr("Browse mode."))
    elif node and node.role == Role.SLIDER:
        activation.require_heard(visit, heard)
        set_mode(state, visit, Mode.ADJUSTING)
        yield Say(tr("The arrow keys change it, with Shift in fine steps. Enter ends."))
    else:
        yield from activation.press(state, visit, heard, Press())


def _serve(state: DaemonState, visit: Visit, request: Request) -> Steps[None]:
    """The client has read the node from the tree, so it has been spoken."""
    if (node := visit.cursor.scope.find(request.node)) is None:
        raise A11ydError(tr("It is gone, or a menu is open over it."))
    is_browsing = visit.mode != Mode.APP
    if is_browsing:
        set_mode(state, visit, Mode.BROWSING)
    visit.cursor.go_to(node, state.now)
    if request.verb == Verb.SET_POSITION:
        yield from sliders.change(state, visit, request.position - (node.position or 0))
    elif request.verb == Verb.CLICK and not is_browsing:
        yield from activation.press(state, visit, visit.cursor.heard, Press())
    elif request.verb == Verb.CLICK:
        if takes_text(node):
            yield from fields.begin_entering(state, visit, [])
        yield from _activate(state, visit, visit.cursor.heard)

"""Takes every command, from a key or the bus. It performs those that cannot wait, and queues the rest on the visit."""

from typing import Any

from ....messages import tr
from ....schema.actions import Action, Request
from ....schema.commands import QUESTIONS, Command
from ....schema.errors import A11ydError
from ..model.bindings import GUARDED, Mode
from ..model.browse_cursor import Heard
from ..model.effects import Say, Withdraw
from ..model.prompt import Prompt
from ..model.state import DaemonState, Order, Visit
from ..model.steps import Job, Start, Steps, Wait
from ..windows import requested_visits, window_tracker
from ..windows.modes import set_mode
from ..windows.visits import remember_item
from . import labels, orders

PAUSING = (Action.PAUSE_TOGGLE, Action.PAUSE, Action.RESUME)
TOGGLING = (Action.BROWSE_TOGGLE, Action.BROWSE_ON, Action.BROWSE_OFF)
LONGEST_TURN = 2  # seconds for which a script waits for its command's turn
LONGEST_CLICK = 0.4  # seconds for a click to go ahead once browse mode is off


def take_from_key(state: DaemonState, command: Command, heard: Heard | None = None) -> Steps[None]:
    try:
        yield from _take(state, command, heard)
    except A11ydError as error:
        yield Say(str(error))


def take_from_bus(state: DaemonState, command: Command) -> Steps[str]:
    """Ends once the command has had its turn, so that a script's next one acts on where this one led."""
    if command.action == Action.LABEL and command.text:
        if not command.text.strip():
            raise A11ydError(tr("Give the label's text."))
        return (yield from labels.label(labels.current_item(state, may_be_earlier=True), command.text))
    visit = state.visit
    if order := (yield from _take(state, command, visit.cursor.heard_by(state.now) if visit else None)):
        yield from Wait(lambda: order.is_settled or state.visit is not visit, LONGEST_TURN)
    return ""


def take_request(state: DaemonState, request: Request) -> Steps[None]:
    if state.visit and not state.prompt:
        yield from orders.give(state, state.visit, Order(request))


def answer_prompt(state: DaemonState, answer: str) -> Steps[None]:
    prompt, state.prompt = state.prompt, None
    if prompt is None or not answer:
        yield Say(tr("Cancelled."))
    elif prompt.target:
        yield Start(labels.label(prompt.target, answer))
    else:
        yield from take_from_key(state, Command(prompt.action, answer))


def paused_words(state: DaemonState) -> str:
    return tr("a11yd is paused. Press {key} to resume.", key=state.bindings.spoken(Action.PAUSE_TOGGLE))


def _take(state: DaemonState, command: Command, heard: Heard | None) -> Steps[Order | None]:
    """Returns the order, if it was queued."""
    action, visit, state.prompt = command.action, state.visit, None
    if state.is_locked:
        raise A11ydError(tr("The screen is locked."))
    if action in PAUSING:
        state.is_paused = action == Action.PAUSE or (action == Action.PAUSE_TOGGLE and not state.is_paused)
        yield from window_tracker.reconsider(state)
        yield Say(paused_words(state) if state.is_paused else tr("a11yd resumed."))
    elif state.is_paused:
        raise A11ydError(paused_words(state))
    elif action == Action.HELP:
        yield Say(_help(state))
    elif action in requested_visits.RECOGNISING:
        yield Start(requested_visits.recognise(state, action))
    elif action == Action.LABEL:
        state.prompt = Prompt(action, labels.current_item(state, may_be_earlier=False))
    elif action == Action.UNLABEL:
        yield Start(labels.label(labels.current_item(state, may_be_earlier=False), ""))
    elif visit is None:
        raise A11ydError(tr("a11yd is not reading the focused window."))
    elif action in TOGGLING:
        is_off = action == Action.BROWSE_OFF or (action == Action.BROWSE_TOGGLE and visit.mode in GUARDED)
        yield from (_stop_browsing if is_off else _start_browsing)(state, visit)
    elif action in QUESTIONS and not command.text:
        state.prompt = Prompt(action)
    else:
        yield from orders.give(state, visit, order := Order(command, heard))
        return order
    return None


def _help(state: DaemonState) -> str:
    mode = state.key_mode
    more = tr("In browse mode, this help tells the browse keys.") if mode in (Mode.APP, Mode.AWAY) else ""
    return f"{state.bindings.help(mode)} {more}".strip()


def _start_browsing(state: DaemonState, visit: Visit) -> Steps[None]:
    visit.browse_asked_at = state.now
    set_mode(state, visit, Mode.BROWSING)
    yield Say(tr("Browse mode on."))


def _stop_browsing(state: DaemonState, visit: Visit) -> Steps[None]:
    """At once: the keyboard must not wait for a model."""
    yield from labels.interrupt(state, visit)
    yield from orders.drop_waiting(visit)
    remember_item(state)
    state.arrival = None
    set_mode(state, visit, Mode.APP)
    if job := visit.job:
        yield Start(_withdraw_if_slow(visit, job), visit)
    if visit.scope.is_asked_for:
        yield from requested_visits.end(state)
    yield Say(tr("Browse mode off."))


def _withdraw_if_slow(visit: Visit, job: Job[Any]) -> Steps[None]:
    if not (yield from Wait(lambda: visit.job is not job, LONGEST_CLICK)):
        yield Withdraw(job)

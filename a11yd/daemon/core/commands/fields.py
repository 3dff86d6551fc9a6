"""Takes typing into a text field, and on to the next.

From the key that enters a field until the field has the caret, every key is kept. Then they are all typed, in order.
If the field does not take the focus, none is, and the rest of that typing is dropped too: as browse keys, a "b" and a
space would press a button.
"""

from itertools import takewhile

from ....live.gestures import Gesture, click_point
from ....live.snapshot import Target
from ....messages import tr
from ....schema.actions import Action
from ....schema.errors import A11ydError
from ....schema.keys import Key
from ....schema.roles import State
from ....tree.browse.navigation import moved
from ....tree.tracking.caret import takes_text
from ..model.bindings import FIELD_CHORDS, TABS, Mode
from ..model.browse_cursor import REACTION, Heard
from ..model.effects import ExpectAnswer, Say
from ..model.jobs import Refresh, Replay
from ..model.state import TYPING_PAUSE, DaemonState, Visit, sleep_until
from ..model.steps import Start, Steps, Wait
from ..windows import snapshots
from ..windows.modes import set_mode
from .activation import click

LONGEST_BLINK = 1.2  # seconds in which a caret shows itself
LEAVING = 0.4  # seconds in which another field's caret may still be seen going


def is_for_a_field(key: Key) -> bool:
    return key.is_typing or key.chord in FIELD_CHORDS or key.symbol_name.startswith("dead_")


def begin_entering(state: DaemonState, visit: Visit, keys: list[Key]) -> Steps[None]:
    """At once, though the click may have to wait its turn."""
    set_mode(state, visit, Mode.ENTERING)
    visit.typing.buffer[:] = keys
    yield Start(_tell_if_cut_short(state, visit))


def _tell_if_cut_short(state: DaemonState, visit: Visit) -> Steps[None]:
    """As by another window, a pause, or the end of browse mode."""
    yield from Wait(lambda: state.visit is not visit or visit.mode == Mode.APP or not visit.orders)
    if visit.typing.buffer:
        visit.typing.buffer.clear()
        yield from drop_typing(state)


def enter(state: DaemonState, visit: Visit, heard: Heard | None, is_asked_for: bool) -> Steps[None]:
    """Where it `is_asked_for` by Enter, and not only by typing, the user is told."""
    buffer = visit.typing.buffer
    while (yield from _enter_one(state, visit, heard, is_asked_for)):
        # What is left in the buffer begins with a Tab.
        while buffer and (action := state.bindings.of(visit.mode).get(buffer[0].chord)) in TABS:
            del buffer[0]
            yield from tab(state, visit, action)
        if not buffer:
            return
        is_asked_for = not is_for_a_field(buffer[0])
        is_enter = state.bindings.of(visit.mode).get(buffer[0].chord) == Action.ACTIVATE
        if visit.mode != Mode.AT_FIELD or (is_asked_for and not is_enter):
            buffer.clear()
            yield from drop_typing(state)
            return
        yield from begin_entering(state, visit, buffer[is_asked_for:])
        heard = visit.cursor.heard


def _enter_one(state: DaemonState, visit: Visit, heard: Heard | None, is_asked_for: bool) -> Steps[bool]:
    """Returns whether editing has begun."""
    if visit.mode != Mode.ENTERING:
        return False
    try:
        result = yield from click(
            state, visit, heard, lambda own: Gesture(click_point(own.node, edit=True)), is_urgent=True
        )
        has_caret = yield from _await_caret(state, visit, result.target)
        field = result.target.node
        mode = Mode.EDITING_TEXT if State.MULTILINE in field.states else Mode.EDITING_LINE
        end = Key(True, "End", frozenset({"Control"} if mode == Mode.EDITING_TEXT else ()))
        yield from _type(state, visit, mode, [end] if field.value else [])
    except A11ydError as error:
        yield from _give_up(state, visit, error)
        return False
    if visit.mode != Mode.ENTERING:  # browse mode was turned off meanwhile
        return False
    set_mode(state, visit, mode)
    visit.held_control = field.id
    yield from snapshots.echo(state, visit)
    if is_asked_for or mode == Mode.EDITING_TEXT:
        toggle = state.bindings.spoken(Action.BROWSE_TOGGLE)
        hint = tr("{key} ends.", key=toggle) if mode == Mode.EDITING_TEXT else tr("Tab moves on.")
        yield Say(
            tr("Editing. {hint}", hint=hint) if has_caret else tr("Editing, with no caret seen. {hint}", hint=hint)
        )
    return True


def _await_caret(state: DaemonState, visit: Visit, clicked: Target) -> Steps[bool]:
    """Raises unless the field has taken the focus, or the user insists. Returns whether that was seen."""
    (before, field), began = clicked, state.now
    has_changed = is_elsewhere = False
    last = before
    while state.now - began < LONGEST_BLINK and visit.mode == Mode.ENTERING:
        snapshot = yield from Refresh()
        now = snapshot.tree.find(field.id) or field
        carets = snapshot.carets_since(last)
        has_ring = State.FOCUSED in now.states - field.states
        if has_ring or any(now.box.grown(3, 3).contains(caret.centre) for caret in carets):
            return True
        is_elsewhere |= bool(carets) and state.now - began > LEAVING
        has_changed |= not clicked.looks_like(Target(snapshot, now))  # as by a caret of a shape that is not known
        last = snapshot
    if is_elsewhere:
        raise A11ydError(tr("The field did not take the focus."))
    if not has_changed and visit.typing.caretless != field.id:
        visit.typing.caretless = field.id
        key = state.bindings.spoken(Action.ACTIVATE)
        raise A11ydError(tr("The field did not take the focus, or shows no caret. {key} edits it anyway.", key=key))
    return has_changed


def _type(state: DaemonState, visit: Visit, mode: Mode, keys: list[Key]) -> Steps[None]:
    """Types `keys` and then the buffer, which may still grow, up to a key that moves on."""
    buffer, bound = visit.typing.buffer, state.bindings.of(mode)
    while visit.mode == Mode.ENTERING:
        typed = list(takewhile(lambda key: key.chord not in bound, buffer))
        if not keys and not typed:
            return
        yield ExpectAnswer()
        yield from Replay((*keys, *typed))
        keys, buffer[: len(typed)] = [], []


def _give_up(state: DaemonState, visit: Visit, cause: A11ydError) -> Steps[None]:
    had_keys = bool(visit.typing.buffer)
    visit.typing.buffer.clear()
    if visit.mode == Mode.ENTERING:
        set_mode(state, visit, Mode.BROWSING)
        state.keyboard.dropped_until = state.now + (TYPING_PAUSE if had_keys else REACTION)
    yield Say(tr("Not typed. {cause}", cause=cause) if had_keys else tr("Not editing. {cause}", cause=cause))


def tab(state: DaemonState, visit: Visit, action: Action) -> Steps[None]:
    """From a field that is being edited, or that would have been."""
    cursor = visit.cursor
    if there := moved(cursor.scope, cursor.node, action):
        cursor.go_to(there, state.now)
    if takes_text(cursor.node):
        set_mode(state, visit, Mode.AT_FIELD)
    else:
        set_mode(state, visit, Mode.BROWSING)
        state.keyboard.dropped_until = state.now + REACTION
        yield Say(tr("Browse mode."))


def drop_typing(state: DaemonState) -> Steps[None]:
    """A character has come that was meant for a field. The user is told once the typing pauses."""
    state.keyboard.dropped_until = state.now + TYPING_PAUSE
    if not state.keyboard.has_dropped:
        state.keyboard.has_dropped = True
        yield Start(_tell_of_dropped(state))


def _tell_of_dropped(state: DaemonState) -> Steps[None]:
    yield from sleep_until(state, lambda: state.keyboard.dropped_until)
    state.keyboard.has_dropped = False
    yield Say(tr("That was not typed. No field was being edited."))

"""Judges each key: it is Orca's, a command, text for a field, a stray or the app's."""

from ....schema.actions import PRESSES, Action
from ....schema.commands import Command
from ....schema.keys import POINTER_BUTTON, Key, KeyboardHolder
from ....tree.browse.navigation import MOVES
from ....tree.speech.descriptions import described
from ....tree.tracking.caret import takes_text
from ..commands import dispatcher, fields, labels, orders, sliders
from ..model.bindings import GUARDED, Mode
from ..model.effects import ExpectAnswer, NoteKey, Say
from ..model.jobs import IsUncovered
from ..model.state import NEVER, ArmedKey, DaemonState, Order, Visit
from ..model.steps import Start, Steps, Wait, sleep
from ..windows import announcer
from . import orca_keys

MAY_REPEAT = {*MOVES, *sliders.STEPS, Action.FIND_NEXT, Action.FIND_PREVIOUS}  # while their key is held
FOCUS_DELAY = 0.3  # seconds for the desktop to tell of a window that has had a key already
OWN_CLICK = 0.2  # seconds after our click or turn of the wheel, in which a reported button is that one
FIRST_KEY = 0.4  # seconds for it to move the focus, before the field that had it all along is spoken


def judge(state: DaemonState, key: Key) -> Steps[bool]:
    """Whether to keep a key from the app."""
    if key.is_late:
        state.keyboard.armed = None
    if not key.pressed:
        yield from _released(state, key)
        return False
    if key.is_late:
        if state.visit:
            state.visit.typing.echo.forget()
        return False
    if key.window:
        yield from Wait(lambda: state.window and state.window.id == key.window, FOCUS_DELAY)
    if not key.repeat:
        yield NoteKey(key)
    if key.name == POINTER_BUTTON:
        yield from _pointer_pressed(state, key)
        return False
    is_kept = yield from _pressed(state, key)
    if not key.is_modifier:
        is_passed = not (is_kept and key.held_back)
        state.keyboard.is_in_shortcut = is_passed and (bool(key.modifiers - {"Shift"}) or key.name[1:].isdigit())
        state.keyboard.shortcut_at = state.now if state.keyboard.is_in_shortcut else NEVER
    return is_kept


def _pressed(state: DaemonState, key: Key) -> Steps[bool]:
    keyboard = state.keyboard
    if keyboard.armed and keyboard.armed.code == key.code:
        return True
    yield from _fire(state)
    # As it is now, before Orca is waited for.
    heard = state.visit.cursor.heard_by(state.now) if state.visit and not state.arrival else None
    if (state.visit or state.key_mode in GUARDED) and (yield from orca_keys.takes(state, key)):
        return True
    mode, visit = state.key_mode, state.visit
    if orca_keys.is_modifier(key):
        return mode in GUARDED
    if visit and key.held_back and _is_orcas_in_a_menu(state, visit, key):
        # Kept from the menu, and so from a newer Orca too. Most of its commands would have read the item.
        yield Say(described(visit.focus or visit.cursor.scope))
        return True
    action = None if keyboard.orca_modifiers else state.bindings.of(mode).get(key.chord)
    if not key.held_back:
        yield from _went_to_app(state, key, action)
        return False
    if visit and (yield from _is_taken_as_typing(state, visit, key, action)):
        return True
    if action in PRESSES or (state.prompt and key.name in ("Return", "KP_Enter")):
        keyboard.armed = None if key.repeat else ArmedKey(key.code, action, heard)
    elif action:
        if action in MAY_REPEAT or not key.repeat:
            yield from dispatcher.take_from_key(state, Command(action), heard)
    elif state.prompt:
        yield from _type_in_prompt(state, key)
    elif mode in GUARDED and key.name != "Escape" and not key.is_modifier:
        yield from _stray(state)
    else:
        yield from _went_to_app(state, key, None)
        return False
    return True


def _is_orcas_in_a_menu(state: DaemonState, visit: Visit, key: Key) -> bool:
    is_in_menu = bool(state.window and state.window.popups) or visit.overrules_grab
    return is_in_menu and not state.prompt and bool(state.keyboard.orca_modifiers or orca_keys.is_keypad_command(key))


def _is_taken_as_typing(state: DaemonState, visit: Visit, key: Key, action: Action | None) -> Steps[bool]:
    if state.prompt or key.is_modifier or state.keyboard.orca_modifiers:
        return False
    if visit.mode == Mode.ENTERING and action is None:
        visit.typing.buffer.append(key)
        return True
    if visit.mode not in GUARDED or not fields.is_for_a_field(key):
        return False
    if state.now < state.keyboard.dropped_until or (visit.mode == Mode.AT_FIELD and not takes_text(visit.cursor.node)):
        yield from fields.drop_typing(state)
    elif visit.mode == Mode.AT_FIELD:
        order = Order(Command(Action.ACTIVATE), visit.cursor.heard_by(state.now))
        yield from orders.give(state, visit, order, [key])
    else:
        return False
    return True


def _stray(state: DaemonState) -> Steps[None]:
    if state.key_mode == Mode.ARRIVING and state.arrival:
        state.arrival.has_dropped_keys = True
    elif state.visit:
        yield from labels.interrupt(state, state.visit)


def _type_in_prompt(state: DaemonState, key: Key) -> Steps[None]:
    if state.prompt and (answer := state.prompt.typed(key)) is not None:
        yield from dispatcher.answer_prompt(state, answer)


def _pointer_pressed(state: DaemonState, key: Key) -> Steps[None]:
    visit, state.keyboard.orca_key_at = state.visit, NEVER
    is_ours = visit is not None and (visit.job is not None or state.now - visit.clicked_at < OWN_CLICK)
    if not is_ours:
        state.keyboard.shortcut_at = state.now
        yield from _type_in_prompt(state, key)
    if visit and not (is_ours and visit.mode in GUARDED):
        yield from _went_to_app(state, key, None)


def _went_to_app(state: DaemonState, key: Key, action: Action | None) -> Steps[None]:
    """`action` is what the key would have done, had it been held back."""
    if (visit := state.visit) is None or state.prompt:
        return
    if action and key.chord not in state.keyboard.taken and not key.repeat:
        visit.missed_a_key = True
        if action == Action.BROWSE_TOGGLE:
            yield Start(_toggle_under_a_grab(state), visit)
    if visit.key_at == NEVER:
        yield Start(_follow_caret(visit), visit)
    visit.key_at = state.now
    visit.typing.echo.note(key, state.now)
    yield from labels.interrupt(state, visit)
    yield ExpectAnswer()
    yield from announcer.note_key(state, visit, key)


def _toggle_under_a_grab(state: DaemonState) -> Steps[None]:
    if state.keyboard.holder == KeyboardHolder.NOBODY or (yield from IsUncovered()):
        yield from dispatcher.take_from_key(state, Command(Action.BROWSE_TOGGLE))


def _follow_caret(visit: Visit) -> Steps[None]:
    yield from sleep(FIRST_KEY)
    visit.follows_caret = True


def _released(state: DaemonState, key: Key) -> Steps[None]:
    keyboard = state.keyboard
    if key.is_modifier and keyboard.is_in_shortcut:  # Alt+Tab switches when Alt goes up
        keyboard.shortcut_at = state.now
    if keyboard.armed and keyboard.armed.code == key.code:
        yield from _fire(state)
    yield from orca_keys.note_release(state, key)


def _fire(state: DaemonState) -> Steps[None]:
    armed, state.keyboard.armed = state.keyboard.armed, None
    if armed and armed.action:
        yield from dispatcher.take_from_key(state, Command(armed.action), armed.heard)
    elif armed:
        yield from _type_in_prompt(state, Key(True, "Return"))

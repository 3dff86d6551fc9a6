"""Offers keys to Orca 43, which gets them only from those who pass them on. Newer versions take their own."""

from ....schema.copying import replace
from ....schema.keys import NUM_LOCK, ORCA_MODIFIERS, Key
from ..model.effects import TellReader
from ..model.jobs import OfferKey
from ..model.state import DaemonState
from ..model.steps import Steps

VOID_SYMBOL = 0xFFFFFF
SHIFT_RELEASE = Key(False, "Shift_L", symbol=0xFFE1, symbol_name="Shift_L", code=50)


def is_modifier(key: Key) -> bool:
    return key.name in ORCA_MODIFIERS and not key.text


def is_keypad_command(key: Key) -> bool:
    return key.name.startswith("KP_") and not key.mask & NUM_LOCK


def takes(state: DaemonState, key: Key) -> Steps[bool]:
    """Whether a press is Orca's."""
    keyboard = state.keyboard
    if is_modifier(key) or is_keypad_command(key) or keyboard.orca_modifiers:
        keyboard.orca_key_at = state.now
    if is_modifier(key):
        keyboard.orca_modifiers[key.name] = yield from _offer(state, key, key)
        return keyboard.orca_modifiers[key.name]
    is_modified = any(keyboard.orca_modifiers.values())
    is_command = is_modified or keyboard.orca_is_capturing or is_keypad_command(key)
    is_character = bool(key.text) or key.symbol_name.startswith("dead_")
    may_be_spoken = is_command or not is_character or bool(state.prompt and key.held_back)
    if (yield from _offer(state, key, key if may_be_spoken else _anonymous(key))) or is_modified:
        keyboard.orca_has_acted |= is_modified or keyboard.orca_is_capturing
        return True
    return False


def note_release(state: DaemonState, key: Key) -> Steps[None]:
    keyboard = state.keyboard
    keyboard.orca_modifiers.pop(key.name, None)
    if press := keyboard.offered.pop(key.code, None):
        yield TellReader(replace(press, pressed=False, time=key.time))
    if keyboard.orca_has_acted and not keyboard.orca_modifiers:
        # Orca takes even a Shift while it wants every key, as in its learn mode.
        keyboard.orca_has_acted = False
        keyboard.orca_is_capturing = yield from OfferKey(replace(SHIFT_RELEASE, time=key.time))


def _offer(state: DaemonState, key: Key, shown: Key) -> Steps[bool]:
    is_handed_on = not key.held_back and (state.visit is None or state.visit.scope.is_on_bus)
    if not state.feeds_reader or is_handed_on:
        return False
    state.keyboard.offered[key.code] = shown
    if not key.held_back:
        yield TellReader(shown)
        return False
    could_be_orcas = is_modifier(key) or is_keypad_command(key) or state.keyboard.orca_is_capturing
    return (yield from OfferKey(shown, if_slow=could_be_orcas))


def _anonymous(key: Key) -> Key:
    """Still stops Orca's speech, as any key does, but gives it nothing to echo or log."""
    return replace(key, text="", symbol=VOID_SYMBOL, symbol_name="VoidSymbol", code=255, mask=0)

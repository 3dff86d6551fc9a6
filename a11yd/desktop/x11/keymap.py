"""Key codes to keys and back, in the current layout."""

import ctypes
import time
from collections.abc import Sequence
from functools import cache

from Xlib import X
from Xlib.display import Display

from ...schema.keys import NUM_LOCK, ORCA_MODIFIERS, Key, KeyPlan

MODIFIERS = {"Shift": X.ShiftMask, "Control": X.ControlMask, "Alt": X.Mod1Mask, "Super": X.Mod4Mask}
ALT_GR = X.Mod5Mask
LOCKS = (0, X.LockMask, NUM_LOCK, X.LockMask | NUM_LOCK)
LATIN_ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}  # by their first key codes
DELETING = {"BackSpace", "Delete"}

Grab = tuple[int, int]  # key code, modifier mask


@cache
def _xkbcommon() -> ctypes.CDLL:
    return ctypes.CDLL("libxkbcommon.so.0")


def _name(symbol: int) -> str:
    buffer = ctypes.create_string_buffer(64)
    _xkbcommon().xkb_keysym_get_name(symbol, buffer, len(buffer))
    return buffer.value.decode()


def _text(symbol: int) -> str:
    character = chr(_xkbcommon().xkb_keysym_to_utf32(symbol))
    return character if character.isprintable() else ""


def _naming_symbol(symbols: Sequence[int]) -> int:
    """With a Russian and a Latin layout, in either order, the letter keys go by their Latin names."""
    return next((symbol for symbol in symbols[:3:2] if ord("a") <= symbol <= ord("z")), symbols[0])


def key_of(chord: str, code: int) -> Key:
    """For a key that is known only by its chord."""
    *modifiers, name = chord.split("+")
    symbol, mask = _xkbcommon().xkb_keysym_from_name(name.encode(), 0), sum(MODIFIERS[own] for own in modifiers)
    symbol = _xkbcommon().xkb_keysym_to_upper(symbol) if "Shift" in modifiers else symbol
    return Key(True, name, frozenset(modifiers), _text(symbol), held_back=True, symbol=symbol,
               symbol_name=_name(symbol), code=code, mask=mask, time=int(time.monotonic() * 1000))  # fmt: skip


class Keymap:
    def __init__(self, display: Display) -> None:
        first, last = display.display.info.min_keycode, display.display.info.max_keycode
        self._symbols = dict(enumerate(display.get_keyboard_mapping(first, last - first + 1), first))
        self.names = {code: _name(_naming_symbol(symbols)) for code, symbols in self._symbols.items()}
        if "a" not in self.names.values():  # with no Latin layout at all, letter keys go by their places
            self.names |= {code: name for first, row in LATIN_ROWS.items() for code, name in enumerate(row, first)}

    def key(self, pressed: bool, code: int, mask: int, time: int) -> Key:
        name, symbols = self.names[code], list(self._symbols[code])
        # The core map lists two levels of groups 1 and 2, and then group 1's AltGr levels.
        column = 2 if mask & 0x6000 else 4 if mask & ALT_GR else 0
        plain, shifted = [*symbols, *[0] * 6][column : column + 2]
        plain = plain or symbols[0]
        locked = mask & NUM_LOCK if name.startswith("KP_") else mask & X.LockMask and _text(plain).isalpha()
        symbol = shifted if shifted and bool(mask & X.ShiftMask) != bool(locked) else plain
        modifiers = frozenset(modifier for modifier, bit in MODIFIERS.items() if mask & bit)
        return Key(pressed, name, modifiers, _text(symbol), symbol=symbol, symbol_name=_name(symbol), code=code,
                   mask=mask & 0xFF, time=time)  # fmt: skip

    def chord(self, chord: str) -> set[Grab]:
        *modifiers, name = chord.split("+")
        mask = sum(MODIFIERS[modifier] for modifier in modifiers)
        return {(code, mask | lock) for code, own in self.names.items() if own == name for lock in LOCKS}

    def grabs(self, plan: KeyPlan) -> set[Grab]:
        grabs = {grab for chord in plan.chords for grab in self.chord(chord)}
        for code, name in self.names.items():
            types = bool(_text(self._symbols[code][0])) or name.startswith(("dead_", "KP_")) or name in DELETING
            if plan.typing and types:
                masks: tuple[int, ...] = (0, X.ShiftMask, ALT_GR, ALT_GR | X.ShiftMask)
                grabs |= {(code, mask | lock) for mask in masks for lock in LOCKS}
            if plan.orca and (name in ORCA_MODIFIERS or name.startswith("KP_")):
                masks = (0, X.ShiftMask, X.ControlMask, X.Mod1Mask) if name in ORCA_MODIFIERS else (0,)
                locks = (0, X.LockMask) if name.startswith("KP_") else LOCKS
                grabs |= {(code, mask | lock) for mask in masks for lock in locks}
        return grabs

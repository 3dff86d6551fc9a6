"""Key codes to keys and back, in the current layout."""

import time
from collections.abc import Sequence

from Xlib import X

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.keys import NUM_LOCK, ORCA_MODIFIERS, Key, KeyPlan
from . import xkb

MODIFIERS = {"Shift": X.ShiftMask, "Control": X.ControlMask, "Alt": X.Mod1Mask, "Super": X.Mod4Mask}
ALT_GR = X.Mod5Mask
LOCKS = (0, X.LockMask, NUM_LOCK, X.LockMask | NUM_LOCK)
LATIN_ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}  # by their first key codes
CODES = range(8, 256)
DELETING = {"BackSpace", "Delete"}

Grab = tuple[int, int]  # key code, modifier mask


def _naming_symbol(symbols: Sequence[int]) -> int:
    """With a Russian and a Latin layout, in either order, the letter keys go by their Latin names."""
    return next((symbol for symbol in symbols if ord("a") <= symbol <= ord("z")), symbols[0])


def key_of(chord: str, code: int) -> Key:
    """For a key that is known only by its chord."""
    *modifiers, name = chord.split("+")
    symbol, mask = xkb.symbol_named(name, is_upper="Shift" in modifiers), sum(MODIFIERS[own] for own in modifiers)
    return Key(True, name, frozenset(modifiers), xkb.text_of(symbol), held_back=True, symbol=symbol,
               symbol_name=xkb.name_of(symbol), code=code, mask=mask, time=int(time.monotonic() * 1000))  # fmt: skip


class Keymap:
    """The keys' names, and the grabs that a plan needs."""

    def __init__(self) -> None:
        self.layout = xkb.Layout()
        symbols = {code: self.layout.plain_symbols(code) or [0] for code in CODES}
        self.names = {code: xkb.name_of(_naming_symbol(own)) for code, own in symbols.items()}
        self._typing = {
            code
            for code, name in self.names.items()
            if xkb.text_of(symbols[code][0]) or name.startswith(("dead_", "KP_")) or name in DELETING
        }
        # Not the keypad's Enter, which a newer Orca must be able to grab on the same windows.
        self.activating = [code for code, name in self.names.items() if name in ("Return", "space")]
        if "a" not in self.names.values():  # with no Latin layout at all, letter keys go by their places
            self.names |= {code: name for first, row in LATIN_ROWS.items() for code, name in enumerate(row, first)}

    def key(self, pressed: bool, code: int, mask: int, time: int) -> Key:
        symbol = self.layout.symbol(code, mask)
        modifiers = frozenset(modifier for modifier, bit in MODIFIERS.items() if mask & bit)
        return Key(pressed, self.names[code], modifiers, xkb.text_of(symbol), symbol=symbol,
                   symbol_name=xkb.name_of(symbol), code=code, mask=mask & 0xFF, time=time)  # fmt: skip

    def code_of(self, name: str) -> int:
        for code in sorted(self.names, key=lambda code: self.names[code] != name):
            if name in (self.names[code], xkb.name_of(self.layout.symbol(code, X.ShiftMask))):
                return code
        raise A11ydError(tr("a11yd cannot press the key {key} here.", key=name))

    def chord(self, chord: str) -> set[Grab]:
        *modifiers, name = chord.split("+")
        mask = sum(MODIFIERS[modifier] for modifier in modifiers)
        return {(code, mask | lock) for code, own in self.names.items() if own == name for lock in LOCKS}

    def grabs(self, plan: KeyPlan) -> set[Grab]:
        grabs = {grab for chord in plan.chords for grab in self.chord(chord)}
        for code, name in self.names.items():
            if plan.typing and code in self._typing:
                masks: tuple[int, ...] = (0, X.ShiftMask, ALT_GR, ALT_GR | X.ShiftMask)
                masks += (X.ControlMask,) if plan.buffering else ()
                grabs |= {(code, mask | lock) for mask in masks for lock in LOCKS}
            if plan.orca and (name in ORCA_MODIFIERS or name.startswith("KP_")):
                masks = (0, X.ShiftMask, X.ControlMask, X.Mod1Mask) if name in ORCA_MODIFIERS else (0,)
                locks = (0, X.LockMask) if name.startswith("KP_") else LOCKS
                grabs |= {(code, mask | lock) for mask in masks for lock in locks}
        return grabs

"""Types keys again that were held back, each with the modifiers that it had."""

from collections.abc import Sequence

from Xlib import X
from Xlib.display import Display

from ...schema.keys import Key
from .keymap import ALT_GR, MODIFIERS, Keymap

MODIFIER_KEYS = {X.ShiftMask: "Shift_L", X.ControlMask: "Control_L", ALT_GR: "ISO_Level3_Shift"}
LASTING = X.LockMask | X.Mod2Mask | 3 << 13  # Caps Lock, Num Lock and the group

Stroke = tuple[int, int]  # an event type and a key code


def strokes_of(display: Display, keymap: Keymap, keys: Sequence[Key]) -> list[Stroke] | None:
    """None while the user holds a modifier, which would change the keys, or one of the keys, which would be lost."""
    mask, down = display.screen().root.query_pointer().mask, display.query_keymap()
    codes = [key.code or keymap.code_of(key.name) for key in keys]
    if mask & (ALT_GR | sum(MODIFIERS.values())) or any(down[code // 8] >> code % 8 & 1 for code in codes):
        return None
    strokes: list[Stroke] = []
    for key, code in zip(keys, codes, strict=True):
        own = key.mask & ~LASTING | (X.ControlMask if "Control" in key.modifiers else 0)
        # Caps Lock may have changed since.
        gives = [keymap.layout.symbol(code, mask & LASTING | own ^ shift) for shift in (0, X.ShiftMask)]
        if gives[0] != key.symbol == gives[1]:
            own ^= X.ShiftMask
        chord = [*(keymap.code_of(name) for bit, name in MODIFIER_KEYS.items() if own & bit), code]
        strokes += [(X.KeyPress, one) for one in chord] + [(X.KeyRelease, one) for one in reversed(chord)]
    return strokes

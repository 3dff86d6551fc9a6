"""Keys by their evdev codes, in the United States' layout."""

from Xlib import XK

from ...messages import tr
from ...schema.errors import A11ydError

_ROWS = {
    1: "Escape 1 2 3 4 5 6 7 8 9 0 minus equal BackSpace Tab q w e r t y u i o p bracketleft bracketright Return",
    29: "Control_L a s d f g h j k l semicolon apostrophe grave Shift_L backslash z x c v b n m comma period slash",
    56: "Alt_L space Caps_Lock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10",
    102: "Home Up Prior Left Right End Down Next Insert Delete",
    125: "Super_L Super_R Menu",
}
CODES = {name: first + index for first, names in _ROWS.items() for index, name in enumerate(names.split())}
MASKS = {"Shift_L": 1, "Control_L": 4, "Alt_L": 8, "Super_L": 64}
# The keys that type or delete, in that layout and in others with Latin letters.
TYPING = [name for name in CODES if 0x20 <= XK.string_to_keysym(name) < 0x7F] + ["BackSpace", "Delete"]
TYPING += """plus less numbersign asterisk ampersand quotedbl parenleft parenright underscore colon exclam dollar
adiaeresis odiaeresis udiaeresis ssharp eacute egrave agrave ugrave ccedilla ntilde aring ae oslash
igrave ograve""".split()


def code_of(name: str) -> int:
    if name not in CODES:
        raise A11ydError(tr("a11yd cannot press the key {key} here.", key=name))
    return CODES[name]

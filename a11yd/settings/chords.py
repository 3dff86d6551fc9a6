"""Keys as people write them, and as they are spoken."""

from Xlib import XK

from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.keys import MODIFIER_NAMES, ORCA_MODIFIERS

NAMES = {name[3:].lower(): name[3:] for name in sorted(vars(XK)) if name.startswith("XK_")}  # lower case wins
NAMES |= {"enter": "Return", "pagedown": "Next", "page_down": "Next", "pageup": "Prior", "page_up": "Prior",
          "esc": "Escape", ",": "comma", ".": "period", "/": "slash", "-": "minus", ";": "semicolon"}  # fmt: skip
MODIFIERS = {name.lower(): name for name in MODIFIER_NAMES} | {"ctrl": "Control", "win": "Super", "meta": "Super"}
SPOKEN = {"Return": tr("Enter"), "Next": tr("Page Down"), "Prior": tr("Page Up")}


def parsed(written: str, is_binding: bool = True) -> str:
    *modifiers, name = ("".join(part.split()).lower() for part in written.split("+"))
    if name not in NAMES or not MODIFIERS.keys() >= set(modifiers) or NAMES[name].endswith(("_L", "_R")):
        raise A11ydError(tr("{key!r} is not a key. Write one like Super+Alt+B", key=written))
    if is_binding and (NAMES[name] in ORCA_MODIFIERS or (NAMES[name] == "Escape" and not modifiers)):
        raise A11ydError(tr("{key!r} belongs to the app or the screen reader", key=written))
    held = {MODIFIERS[modifier] for modifier in modifiers}
    return "+".join([*(modifier for modifier in MODIFIER_NAMES if modifier in held), NAMES[name]])


def is_for_typing(chord: str) -> bool:
    name = chord.removeprefix("Shift+")
    return "+" not in name and not (name in ("Pause", "Scroll_Lock") or (name[0] == "F" and name[1:].isdigit()))


def written(chord: str) -> str:
    return "+".join(part[0].upper() + part[1:] for part in chord.split("+"))


def spoken(chord: str) -> str:
    return " ".join(SPOKEN.get(part, part.replace("_", " ")) for part in written(chord).split("+"))

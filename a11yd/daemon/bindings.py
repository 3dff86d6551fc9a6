"""Which keys do what, in each mode."""

from enum import Enum, auto

TOGGLE = "Super+Alt+b"
QUICK_KEYS = {
    "b": "button", "e": "entry", "x": "checkbox", "r": "radio", "c": "combobox", "h": "heading", "t": "table",
    "g": "graphic", "l": "list", "m": "section",
}  # fmt: skip


class Mode(Enum):
    APP = auto()
    BROWSING = auto()
    EDITING_LINE = auto()
    EDITING_TEXT = auto()
    ADJUSTING = auto()


_ALWAYS = {TOGGLE: "browse-toggle"}
_TABS = {"Tab": "next-control", "Shift+Tab": "previous-control"}
_BROWSING = {
    **_ALWAYS, **_TABS,
    "Down": "next", "Up": "previous", "Left": "left", "Right": "right", "Home": "first", "End": "last",
    "Next": "page-down", "Prior": "page-up", "Return": "activate", "space": "activate",
    **{letter: f"next-{kind}" for letter, kind in QUICK_KEYS.items()},
    **{f"Shift+{letter}": f"previous-{kind}" for letter, kind in QUICK_KEYS.items()},
}  # fmt: skip
BINDINGS = {
    Mode.APP: _ALWAYS,
    Mode.BROWSING: _BROWSING,
    Mode.EDITING_LINE: _ALWAYS | _TABS,
    Mode.EDITING_TEXT: _ALWAYS,
    Mode.ADJUSTING: _BROWSING | {"Right": "increase", "Up": "increase", "Left": "decrease", "Down": "decrease"},
}
GUARDED = {Mode.BROWSING, Mode.ADJUSTING}  # stray keys do not reach the app
EDITING = {Mode.EDITING_LINE, Mode.EDITING_TEXT}
# These would break a line or move a selection, so they are held back too.
STRAY_CHORDS = {f"Shift+{name}" for name in ("Return", "Up", "Down", "Left", "Right", "Home", "End", "Next", "Prior")}


def spoken(chord: str) -> str:
    return " ".join(part.capitalize() for part in chord.split("+"))

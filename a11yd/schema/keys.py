"""Keys, as the desktop reports them and as the daemon asks for them."""

from dataclasses import dataclass
from enum import Enum, auto

MODIFIER_NAMES = ("Super", "Control", "Alt", "Shift")
ORCA_MODIFIERS = frozenset({"Insert", "KP_Insert", "Caps_Lock"})
NUM_LOCK = 16  # in a key's mask; with it, Orca leaves the keypad alone
LEASE, RENEWAL = 0.9, 0.3  # seconds after which held keys go back to the app, and between the daemon's signs of life
ANSWER_TIME = 0.7  # seconds after a key, in which a change is taken to come of it
POINTER_BUTTON = "Pointer_Button"  # reported as a key, since a click can move the focus as a key can


@dataclass(frozen=True)
class Key:
    """A key that goes down or up."""

    pressed: bool
    name: str  # the X keysym's name with no modifier applied, such as "b" or "Tab"
    modifiers: frozenset[str] = frozenset()  # of Shift, Control, Alt and Super
    text: str = ""  # what it would type
    held_back: bool = False  # the app has not had it
    repeat: bool = False  # it has been down since its last press
    window: int | None = None  # that it was pressed in, if that is one that the plan awaits
    is_late: bool = False  # it came while the daemon stood still, and must do nothing now
    # As AT-SPI wants them:
    symbol: int = 0
    symbol_name: str = ""
    code: int = 0
    mask: int = 0
    time: int = 0

    @property
    def chord(self) -> str:
        return "+".join([*(name for name in MODIFIER_NAMES if name in self.modifiers), self.name])

    @property
    def is_typing(self) -> bool:
        return bool(self.text) and self.modifiers <= {"Shift"}

    @property
    def is_modifier(self) -> bool:
        return self.name.startswith(("Shift_", "Control_", "Alt_", "Super_", "Meta_", "ISO_Level"))


@dataclass(frozen=True)
class KeyPlan:
    """Which keys to hold back from a window until the daemon has judged them."""

    window: int | None = None  # with none, the whole desktop
    chords: frozenset[str] = frozenset()
    listens: bool = False  # the keys that are not held back are reported too
    typing: bool = False  # every key that types or deletes
    orca: bool = False  # Orca's modifiers and the keypad
    everything: bool = False
    popup: bool = False  # the app may have grabbed the keyboard
    buffering: bool = False  # those with Control too; they are all typed later
    awaited: frozenset[int] = frozenset()  # other windows, whose keys are held back from the moment they get the focus


class KeyboardHolder(Enum):
    """Who has grabbed the whole keyboard."""

    NOBODY = auto()
    APP = auto()  # on the focused window, which its own program does, and a newer Orca too
    READER = auto()  # a newer Orca, for one of its commands or for its learn mode
    SHORTCUT = auto()  # another, since a key went down, such as the window manager
    UNKNOWN = auto()


def strokes(chord: str) -> list[tuple[str, bool]]:
    """Each key of a chord such as "Control_L+End" as it goes down, and then as it goes up."""
    names = chord.split("+")
    return [*((name, True) for name in names), *((name, False) for name in reversed(names))]

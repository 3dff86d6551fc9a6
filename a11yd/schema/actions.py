"""What a user can ask for, by key, by `a11yd do` or through a screen reader."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Action(StrEnum):
    """Each value is the word for `a11yd do` and for the settings."""

    BROWSE_TOGGLE = "browse-toggle"
    BROWSE_ON = "browse-on"
    BROWSE_OFF = "browse-off"
    HELP = "help"
    RECOGNISE_WINDOW = "recognise-window"
    RECOGNISE_SCREEN = "recognise-screen"
    RECOGNISE_OBJECT = "recognise-object"
    LABEL = "label"
    UNLABEL = "unlabel"
    PAUSE_TOGGLE = "pause-toggle"
    PAUSE = "pause"
    RESUME = "resume"
    NEXT_CONTROL = "next-control"
    PREVIOUS_CONTROL = "previous-control"
    NEXT = "next"
    PREVIOUS = "previous"
    LEFT = "left"
    RIGHT = "right"
    FIRST = "first"
    LAST = "last"
    PAGE_DOWN = "page-down"
    PAGE_UP = "page-up"
    ACTIVATE = "activate"
    READ_WINDOW = "read-window"
    LIST_CONTROLS = "list-controls"
    FIND = "find"
    FIND_NEXT = "find-next"
    FIND_PREVIOUS = "find-previous"
    COPY_ITEM = "copy-item"
    COPY_WINDOW = "copy-window"
    DESCRIBE = "describe"
    ASK = "ask"
    RIGHT_CLICK = "right-click"
    DOUBLE_CLICK = "double-click"
    CONTROL_CLICK = "control-click"
    SHIFT_CLICK = "shift-click"
    EXPAND = "expand"
    COLLAPSE = "collapse"
    POINT = "point"
    ENLARGE = "enlarge"
    PLAIN_TEXT = "plain-text"
    READ_TOOLTIPS = "read-tooltips"
    NEXT_BUTTON = "next-button"
    NEXT_ENTRY = "next-entry"
    NEXT_CHECKBOX = "next-checkbox"
    NEXT_RADIO = "next-radio"
    NEXT_COMBOBOX = "next-combobox"
    NEXT_HEADING = "next-heading"
    NEXT_TABLE = "next-table"
    NEXT_GRAPHIC = "next-graphic"
    NEXT_LIST = "next-list"
    NEXT_SECTION = "next-section"
    PREVIOUS_BUTTON = "previous-button"
    PREVIOUS_ENTRY = "previous-entry"
    PREVIOUS_CHECKBOX = "previous-checkbox"
    PREVIOUS_RADIO = "previous-radio"
    PREVIOUS_COMBOBOX = "previous-combobox"
    PREVIOUS_HEADING = "previous-heading"
    PREVIOUS_TABLE = "previous-table"
    PREVIOUS_GRAPHIC = "previous-graphic"
    PREVIOUS_LIST = "previous-list"
    PREVIOUS_SECTION = "previous-section"
    INCREASE = "increase"
    DECREASE = "decrease"
    INCREASE_FINE = "increase-fine"
    DECREASE_FINE = "decrease-fine"


class Kind(StrEnum):
    """What a quick key looks for."""

    CONTROL = "control"
    BUTTON = "button"
    ENTRY = "entry"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    COMBOBOX = "combobox"
    HEADING = "heading"
    TABLE = "table"
    GRAPHIC = "graphic"
    LIST = "list"
    SECTION = "section"


class Jump(NamedTuple):
    """A move to the next or the previous thing of one kind."""

    kind: Kind
    is_forwards: bool


JUMPS = {Action(f"{way}-{kind}"): Jump(kind, way == "next") for kind in Kind for way in ("next", "previous")}


class Press(NamedTuple):
    """A way to click."""

    is_secondary: bool = False
    times: int = 1
    modifier: str = ""


PRESSES = {
    Action.ACTIVATE: Press(),
    Action.RIGHT_CLICK: Press(is_secondary=True),
    Action.DOUBLE_CLICK: Press(times=2),
    Action.CONTROL_CLICK: Press(modifier="Control_L"),
    Action.SHIFT_CLICK: Press(modifier="Shift_L"),
}


class Verb(Enum):
    """What a client of the accessibility bus can ask of a node."""

    CLICK = auto()
    FOCUS = auto()
    SET_POSITION = auto()


@dataclass(frozen=True)
class Request:
    """An action on one node, from a client of the accessibility bus."""

    verb: Verb
    node: int
    position: float = 0.0

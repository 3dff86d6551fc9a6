"""What a user can ask for, by key, by `a11yd do` or through a screen reader."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# What each quick key looks for.
KINDS = {
    "button": {"button"},
    "entry": {"textfield"},
    "checkbox": {"checkbox", "switch"},
    "radio": {"radio"},
    "combobox": {"combobox"},
    "heading": {"heading"},
    "table": {"table"},
    "graphic": {"image", "icon"},
    "list": {"list"},
    "section": {"menubar", "menu", "tablist", "toolbar", "list", "table", "panel"},
}


class Press(NamedTuple):
    """A way to click."""

    is_secondary: bool = False
    times: int = 1
    modifier: str = ""


PRESSES = {
    "activate": Press(),
    "right-click": Press(is_secondary=True),
    "double-click": Press(times=2),
    "control-click": Press(modifier="Control_L"),
    "shift-click": Press(modifier="Shift_L"),
}


@dataclass(frozen=True)
class Request:
    """An action on one node, from a client of the accessibility bus."""

    action: Literal["click", "focus", "set-position"]
    node: int
    position: float = 0.0

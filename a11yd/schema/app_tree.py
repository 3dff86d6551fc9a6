"""What another app's own accessibility tree holds."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from .atspi_names import AtspiRole, AtspiState
from .geometry import Box

# Roles that give a user nothing by themselves.
EMPTY_ROLES = frozenset(
    {
        AtspiRole.INVALID,
        AtspiRole.CANVAS,
        AtspiRole.DIALOG,
        AtspiRole.DRAWING_AREA,
        AtspiRole.FILLER,
        AtspiRole.FRAME,
        AtspiRole.GLASS_PANE,
        AtspiRole.INTERNAL_FRAME,
        AtspiRole.LAYERED_PANE,
        AtspiRole.PANEL,
        AtspiRole.ROOT_PANE,
        AtspiRole.SCROLL_BAR,
        AtspiRole.SCROLL_PANE,
        AtspiRole.SEPARATOR,
        AtspiRole.SPLIT_PANE,
        AtspiRole.UNKNOWN,
        AtspiRole.VIEWPORT,
        AtspiRole.WINDOW,
        AtspiRole.SECTION,
        AtspiRole.REDUNDANT_OBJECT,
        AtspiRole.GROUPING,
    }
)
BUTTON_ROLES = frozenset({AtspiRole.PUSH_BUTTON, AtspiRole.TOGGLE_BUTTON, AtspiRole.PUSH_BUTTON_MENU})
FIELD_ROLES = frozenset({AtspiRole.TEXT, AtspiRole.ENTRY, AtspiRole.PASSWORD_TEXT, AtspiRole.SPIN_BUTTON})
MENU_ROLES = frozenset({AtspiRole.MENU, AtspiRole.MENU_ITEM, AtspiRole.CHECK_MENU_ITEM, AtspiRole.RADIO_MENU_ITEM})
CONTROL_ROLES = BUTTON_ROLES | FIELD_ROLES | MENU_ROLES
CONTROL_ROLES |= {
    AtspiRole.CHECK_BOX,
    AtspiRole.RADIO_BUTTON,
    AtspiRole.COMBO_BOX,
    AtspiRole.SLIDER,
    AtspiRole.DIAL,
    AtspiRole.PAGE_TAB,
    AtspiRole.LINK,
    AtspiRole.SWITCH,
}


@dataclass(frozen=True)
class AppNode:
    """The box is in the window's pixels, as a recognised node's is."""

    reference: tuple[str, str]
    role: AtspiRole
    box: Box
    states: frozenset[AtspiState] = frozenset()
    name: str = ""  # its own, or that of the label that is tied to it
    description: str = ""  # or its placeholder
    text: str | None = None  # where it has the Text interface
    is_web: bool = False
    children: tuple["AppNode", ...] = ()
    is_read: bool = True  # if not, only its role, box and states are known

    def walk(self) -> list["AppNode"]:
        return [self, *(node for child in self.children for node in child.walk())]

    @property
    def is_nameless(self) -> bool:
        """A screen reader has nothing to call it. A field's contents are not its name, and a button's label is."""
        inside = [] if self.role in FIELD_ROLES | {AtspiRole.PAGE_TAB} else self.walk()
        words = [self.name, self.description, *(words for node in inside for words in (node.name, node.text))]
        return self.role in CONTROL_ROLES and not any(word and word.strip() for word in words)


class Exposure(Enum):
    """How much a window has on the accessibility bus."""

    ABSENT = "the app is not on the bus"
    EMPTY = "the app is on the bus, with nothing for this window"
    ACCESSIBLE = "the window has a tree"
    UNKNOWN = "the app does not answer"


class Probe(NamedTuple):
    """What was found of a window on the accessibility bus."""

    exposure: Exposure
    frame: tuple[str, str] | None = None  # the window's own node

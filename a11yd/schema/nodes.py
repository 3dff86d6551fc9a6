"""The recognised tree."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

from ..messages import tr
from .elements import TOGGLE_ROLES
from .geometry import Box, Point
from .roles import Doubt, Role, State
from .scripts import SCRIPTS, is_right_to_left

CONTROLS = frozenset(
    {
        Role.BUTTON,
        Role.CHECKBOX,
        Role.RADIO,
        Role.SWITCH,
        Role.TAB,
        Role.LINK,
        Role.MENUITEM,
        Role.COMBOBOX,
        Role.SLIDER,
        Role.TEXTFIELD,
    }
)
OPERABLE = CONTROLS | {Role.ITEM, Role.HEADER, Role.CELL, Role.GROUP}
CONTAINERS = frozenset(
    {Role.WINDOW, Role.MENUBAR, Role.MENU, Role.TABLIST, Role.TOOLBAR, Role.LIST, Role.TABLE, Role.PANEL}
)
NAMED = CONTROLS | {Role.ICON, Role.IMAGE, Role.GROUP, Role.ITEM, Role.HEADER, Role.MENU}
MASK = "●"
DOUBTS = {
    Doubt.STATE: tr("state uncertain"),
    Doubt.TEXT: tr("text uncertain"),
    Doubt.VALUE: tr("value uncertain"),
    Doubt.FOCUS: tr("focus uncertain"),
}

_ids = itertools.count(1)


class Line(NamedTuple):
    """One line of text on a node."""

    text: str
    box: Box
    places: tuple[int, ...] = ()  # a point on each character, from the line's left
    unread_script: str = ""

    @property
    def points(self) -> list[float]:
        """How far right each character is. Where that was not measured, they are spread evenly."""
        if len(self.places) == len(self.text):
            return [self.box.x + place for place in self.places]
        points = [self.box.x + self.box.width * (index + 0.5) / len(self.text) for index in range(len(self.text))]
        return points[::-1] if is_right_to_left(self.text) else points


class Slot(NamedTuple):
    """A place in a table. Its headers are in row -1."""

    row: int
    column: int


@dataclass(frozen=True)
class Node:
    """Boxes are relative to the window's top left corner, in pop-ups too."""

    role: Role
    box: Box
    name: str = ""
    states: frozenset[State] = frozenset()
    value: str = ""
    position: float | None = None  # of a slider's handle or a progress bar's end, from 0 to 100
    shortcut: str = ""
    placeholder: str = ""
    caption: str = ""  # a guess at what a picture shows
    slot: Slot | None = None
    lines: tuple[Line, ...] = ()  # the text on it; for a field, its contents
    caret: int | None = None  # an offset in a field's value, where one is seen
    selection: tuple[int, int] | None = None
    grip: Box | None = None  # the part to click or drag, where that is not the whole
    label: int | None = None  # the id of the text that names it
    recognised_name: str | None = None  # where the user has given it another
    confidence: float = 1.0
    doubts: frozenset[Doubt] = frozenset()
    children: tuple["Node", ...] = ()
    parts: tuple["Node", ...] = ()  # a group's picture and words, which are not stops of their own
    id: int = field(default_factory=_ids.__next__)

    def walk(self) -> list["Node"]:
        nodes = [self]
        for child in self.children:
            nodes += child.walk() if child.children else (child,)
        return nodes

    def leaves(self) -> list["Node"]:
        """Everything that a user can stop at, in reading order."""
        return [node for node in self.walk() if node.role not in CONTAINERS]

    def find(self, node_id: int | None) -> "Node | None":
        return next((node for node in self.walk() if node.id == node_id), None)

    def is_toggled_since(self, earlier: "Node") -> bool:
        """Whether it was ticked or unticked, which a screen reader says by itself. It does not for a radio button."""
        return self.role != Role.RADIO and State.CHECKED in earlier.states ^ self.states

    @property
    def is_checkable(self) -> bool:
        return self.role in TOGGLE_ROLES or State.CHECKABLE in self.states

    @property
    def spoken_name(self) -> str:
        if State.POPUP in self.states and not self.name:
            return tr("pop-up")
        needs_one = self.role in NAMED and not (self.role == Role.COMBOBOX and self.value)
        return self.name or (tr("unlabelled") if needs_one else "")

    @property
    def has_picture(self) -> bool:
        return any(node.role in (Role.ICON, Role.IMAGE) for node in (self, *self.parts))

    @property
    def description(self) -> str:
        """What its picture shows, and what is uncertain."""
        pictures = [
            part.description
            or (tr("picture") if part.role == Role.IMAGE else part.name and tr("{name} icon", name=part.name))
            for part in self.parts
            if part.has_picture
        ]
        scripts = sorted({line.unread_script for line in self.lines if line.unread_script})
        doubts = [SCRIPTS[script].words for script in scripts]
        doubts += [words for doubt, words in DOUBTS.items() if doubt in self.doubts]
        return ", ".join(filter(None, [*doubts, *pictures, self.caption and tr("Guess: {guess}", guess=self.caption)]))


@dataclass(frozen=True)
class Update:
    """All that a screen reader should now see of a window."""

    root: Node
    origin: Point  # of the window, on the screen
    focus: int | None = None
    passes_typing: bool = False  # typed keys go to the app, where a field may mask them

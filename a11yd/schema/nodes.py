"""The recognised tree."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

from ..messages import tr
from .elements import TOGGLE_ROLES
from .geometry import Box, Point
from .scripts import SCRIPTS, is_right_to_left

CONTROLS = frozenset(
    {"button", "checkbox", "radio", "switch", "tab", "link", "menuitem", "combobox", "slider", "textfield"}
)
OPERABLE = CONTROLS | {"item", "header", "cell", "group"}
CONTAINERS = frozenset({"window", "menubar", "menu", "tablist", "toolbar", "list", "table", "panel"})
NAMED = CONTROLS | {"icon", "image", "group", "item", "header", "menu"}
MASK = "●"
DOUBTS = {"state": tr("state uncertain"), "text": tr("text uncertain"), "value": tr("value uncertain")}

_ids = itertools.count(1)


class Line(NamedTuple):
    text: str
    box: Box
    places: tuple[int, ...] = ()  # a point on each character, from the line's left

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

    role: str
    box: Box
    name: str = ""
    states: frozenset[str] = frozenset()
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
    doubts: frozenset[str] = frozenset()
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

    @property
    def is_checkable(self) -> bool:
        return self.role in TOGGLE_ROLES or "checkable" in self.states

    @property
    def spoken_name(self) -> str:
        if "popup" in self.states and not self.name:
            return tr("pop-up")
        needs_one = self.role in NAMED and not (self.role == "combobox" and self.value)
        return self.name or (tr("unlabelled") if needs_one else "")

    @property
    def has_picture(self) -> bool:
        return any(node.role in ("icon", "image") for node in (self, *self.parts))

    @property
    def description(self) -> str:
        """What its picture shows, and what is uncertain."""
        pictures = [
            part.description
            or (tr("picture") if part.role == "image" else part.name and tr("{name} icon", name=part.name))
            for part in self.parts
            if part.has_picture
        ]
        doubts = [DOUBTS.get(doubt) or SCRIPTS[doubt].words for doubt in sorted(self.doubts)]
        return ", ".join(filter(None, [*doubts, *pictures, self.caption and tr("Guess: {guess}", guess=self.caption)]))


@dataclass(frozen=True)
class Update:
    """All that a screen reader should now see of a window."""

    root: Node
    origin: Point  # of the window, on the screen
    focus: int | None = None

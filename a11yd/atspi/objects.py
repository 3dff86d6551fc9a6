"""The published objects, with no bus: each node's path, parent and place."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

from ..schema.actions import Request
from ..schema.atspi_names import AtspiState
from ..schema.copying import replace
from ..schema.geometry import Box, Point
from ..schema.nodes import Node, Slot, Update
from ..schema.roles import Role
from ..system.dbus_connection import Reference
from . import vocabulary
from .bus import ROOT

NULL = "/org/a11y/atspi/null"
EMBEDDED = "\N{OBJECT REPLACEMENT CHARACTER}"
SCREEN, WINDOW = 0, 1  # coordinate types; the third is relative to the parent


class Objects:
    """One state of the tree. A change makes a new one, and the events come from comparing the two."""

    def __init__(
        self, bus_name: str, update: Update | None, notices: Iterable[Node], act: Callable[[Request], None]
    ) -> None:
        self.bus_name, self.act = bus_name, act
        self.origin, self.focus = (update.origin, update.focus) if update else ((0, 0), None)
        self.by_path: dict[str, Published] = {}
        self.by_id: dict[int, Published] = {}
        tops = (update.root, *notices) if update else tuple(notices)
        self.root = self._add(Node(Role.APPLICATION, Box(0, 0, 0, 0), "a11yd", children=tops, id=0), None, -1)

    def _add(self, node: Node, parent: "Published | None", index: int) -> "Published":
        node = _with_empty_cells(node) if node.role == Role.TABLE else node
        published = Published(self, node, parent, index)
        self.by_path[published.path] = self.by_id[node.id] = published
        for position, child in enumerate(node.children):
            self._add(child, published, position)
        return published


def _with_empty_cells(table: Node) -> Node:
    """Clients expect a cell in every place. The ids are far above those that are counted, and last with the table."""
    taken = {child.slot for child in table.children if child.slot}
    rows, columns = (range(1 + max((slot[axis] for slot in taken), default=-1)) for axis in (0, 1))
    empty = [
        Node(Role.CELL, Box(*table.box[:2], 0, 0), slot=Slot(row, column), id=table.id << 64 | row << 32 | column)
        for row, column in product(rows, columns)
        if (row, column) not in taken
    ]
    return replace(table, children=tuple(sorted([*table.children, *empty], key=lambda child: child.slot or ())))


@dataclass
class Published:
    """A node as an object on the bus."""

    objects: Objects
    node: Node
    parent: "Published | None"
    index: int

    @property
    def path(self) -> str:
        return f"/org/a11y/atspi/accessible/{self.node.id}" if self.node.id else ROOT

    @property
    def reference(self) -> Reference:
        return self.objects.bus_name, self.path

    @property
    def null(self) -> Reference:
        return self.objects.bus_name, NULL

    @property
    def children(self) -> list["Published"]:
        return [self.objects.by_id[child.id] for child in self.node.children]

    @property
    def states(self) -> set[AtspiState]:
        return vocabulary.states_of(self.node, self.node.id == self.objects.focus)

    @property
    def interfaces(self) -> list[str]:
        return vocabulary.interfaces_of(self.node)

    @property
    def text(self) -> str:
        if self.node.children:  # the lines of a text area; with their words here too, flat review would read them twice
            return EMBEDDED * len(self.node.children)
        return self.node.value if self.node.role in (Role.TEXTFIELD, Role.COMBOBOX) else self.node.name

    @property
    def caret(self) -> int:
        """Where none is seen, it is where a field's is after a11yd has entered it."""
        if self.node.children:
            return 0
        return len(self.text) * (self.node.role == Role.TEXTFIELD) if self.node.caret is None else self.node.caret

    def offset(self, coordinates: int) -> Point:
        """What to add to a node's box. AT-SPI's three kinds of coordinates are made here."""
        if coordinates == SCREEN or (coordinates != WINDOW and self.node.role == Role.WINDOW):
            return self.objects.origin
        if coordinates == WINDOW or self.parent is None:
            return 0, 0
        return -self.parent.node.box.x, -self.parent.node.box.y

    def extents(self, coordinates: int) -> Box:
        return self.node.box.moved(*self.offset(coordinates))

    def request(self, request: Request) -> bool:
        self.objects.act(request)
        return True

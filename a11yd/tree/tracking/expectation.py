"""What must still be on the screen for a click to go ahead."""

from typing import NamedTuple

from ...schema.nodes import Node
from ...schema.roles import Role, State
from ..popups import topmost
from .text_diff import words_of

ROW_ROLES = {Role.TEXT, Role.HEADING, Role.ITEM, Role.LINK, Role.CELL, Role.GROUP}


class Expectation(NamedTuple):
    """A control and the words in its row: one Delete button differs from the next only by those."""

    node: int
    role: Role
    name: str
    row: tuple[str, ...]

    @classmethod
    def of(cls, scope: Node, node: Node) -> "Expectation":
        stops = [] if State.MULTILINE in node.states else scope.leaves()
        beside = (other for other in stops if other.box.level_with(node.box) and other.role in ROW_ROLES)
        row = tuple(words_of(other.name) for other in beside if other.id != node.id)
        return cls(node.id, node.role, words_of(node.name), row)

    def find_in(self, tree: Node) -> Node | None:
        """The control, if it is as expected and no menu is open over it."""
        scope = topmost(tree)
        node = scope.find(self.node)
        return node if node and Expectation.of(scope, node) == self else None

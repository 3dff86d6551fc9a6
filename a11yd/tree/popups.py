"""A tree's open menus and lists, which are its root's last children."""

from ..schema.copying import replace
from ..schema.nodes import Node
from ..schema.roles import State


def popups(root: Node) -> list[Node]:
    return [child for child in root.children if State.POPUP in child.states]


def topmost(root: Node) -> Node:
    """The last open pop-up, or else the window."""
    return [root, *popups(root)][-1]


def without_popups(root: Node) -> Node:
    return replace(root, children=tuple(child for child in root.children if State.POPUP not in child.states))

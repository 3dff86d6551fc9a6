"""From a window's elements, and those of its pop-ups, to one tree."""

from collections.abc import Iterable
from dataclasses import replace

from ..schema.elements import LINE_ROLES, Element
from ..schema.geometry import Box
from ..schema.nodes import OPERABLE, Node
from ..schema.windows import Surface, Window
from .controls import nodes_of
from .labels import named
from .order import in_reading_order
from .sections import container, sectioned


def build(elements: list[Element], box: Box, title: str = "") -> Node:
    return Node("window", box, title, children=tuple(in_reading_order(sectioned(named(nodes_of(elements))))))


def build_window(window: Window, elements: Iterable[list[Element]]) -> Node:
    """`elements` has a list for each of the window's surfaces. Open pop-ups become the root's last children."""
    own, *others = elements
    x, y = window.surface.box[:2]
    root = build(own, window.surface.box.moved(-x, -y), window.title)
    popups = [
        _popup(found, surface, surface.box.moved(-x, -y)) for surface, found in zip(window.popups, others, strict=True)
    ]
    return replace(root, children=root.children + tuple(popup for popup in popups if popup))


def _popup(elements: list[Element], surface: Surface, box: Box) -> Node | None:
    elements = [replace(element, box=element.box.moved(box.x, box.y)) for element in elements]
    if surface.is_menu or any(element.role == "menuitem" for element in elements):
        kept = LINE_ROLES | {"checkbox", "radio"}
        entries = [replace(e, role="menuitem") if e.role in LINE_ROLES else e for e in elements if e.role in kept]
        items = [node for node in named(nodes_of(entries)) if node.role == "menuitem"]
        children = container("menu", items).children if items else ()
    else:
        children = build(elements, box).children
    popup = Node("menu", box, states=frozenset({"popup"}), children=children)
    # One with nothing to operate is a tooltip.
    return popup if any(node.role in OPERABLE for node in popup.walk()) else None

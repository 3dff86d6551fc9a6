"""From a window's elements, and those of its pop-ups, to one tree."""

import re
from collections.abc import Iterable
from statistics import mode

from ..schema.copying import replace
from ..schema.elements import LINE_ROLES, Element
from ..schema.geometry import Box
from ..schema.nodes import OPERABLE, Node
from ..schema.windows import Surface, Window
from .agreement import agreeing
from .controls import nodes_of
from .groups import with_end_marks
from .labels import named
from .mirroring import mirrored, reads_from_the_right, unmirrored
from .order import rows
from .panels import nested, without_dashes
from .paragraphs import paragraphed
from .sections import container, sectioned
from .tables import tabled

RULE = re.compile(r"[-_–—. ]{4,}")  # a dashed line, such as a tear-off
LEAST_HIGHLIGHT = 6


def build(elements: list[Element], box: Box, title: str = "") -> Node:
    if reads_from_the_right(elements):
        return unmirrored(_build(mirrored(elements, box), box, title), box)
    return _build(elements, box, title)


def _build(elements: list[Element], box: Box, title: str) -> Node:
    groups, panels = ([element.box for element in elements if element.role == role] for role in ("group", "panel"))
    nodes = without_dashes(agreeing(nodes_of(elements)), panels)
    nodes = with_end_marks(tabled(named(nodes, groups)))
    nodes = sectioned(paragraphed(nodes), [*panels, box])
    return Node("window", box, title, children=nested(nodes, panels))


def build_window(window: Window, elements: Iterable[list[Element]]) -> Node:
    """`elements` has a list for each of the window's surfaces. Open pop-ups become the root's last children."""
    own, *others = elements
    x, y = window.surface.box[:2]
    root = build(own, window.surface.box.moved(-x, -y), window.title)
    usual = mode([element.shade for element in own if element.role in LINE_ROLES] or [-1])
    popups = [
        _popup(found, surface, surface.box.moved(-x, -y), usual)
        for surface, found in zip(window.popups, others, strict=True)
    ]
    return replace(root, children=root.children + tuple(popup for popup in popups if popup))


def _popup(elements: list[Element], surface: Surface, box: Box, usual_shade: int) -> Node | None:
    elements = [element.moved(box.x, box.y) for element in elements]
    if surface.is_menu or any(element.role == "menuitem" for element in elements):
        marks = [element for element in elements if element.role in ("checkbox", "radio")]
        items = [
            node for node in named(nodes_of(_menu_entries(elements, usual_shade) + marks)) if node.role == "menuitem"
        ]
        children = container("menu", items).children if items else ()
    else:
        children = build(elements, box).children
    popup = Node("menu", box, states=frozenset({"popup"}), children=children)
    # One with nothing to operate is a tooltip. So is one framed line, which looks like a button or a field.
    is_one_frame = [node.role for node in children] in (["button"], ["textfield"], ["header"])
    is_tooltip = is_one_frame and children[0].box.area > box.area / 2
    return popup if any(node.role in OPERABLE for node in popup.walk()) and not is_tooltip else None


def _menu_entries(elements: list[Element], usual_shade: int) -> list[Element]:
    """A wrong highlight would make the user choose the wrong item, so it must also stand out from most others."""
    lines = [element for element in elements if element.role in LINE_ROLES and not RULE.fullmatch(element.text)]

    raised = [element.box for element in elements if element.role in ("button", "header", "tab")]
    # Where all have one ground, a highlight is a raised row, which looks like a button.
    is_flat = len(lines) > 1 and len({line.shade for line in lines}) == 1
    is_one_row = bool(raised) and all(map(raised[0].level_with, raised))
    is_one_row_raised = is_flat and is_one_row and Box.around(raised).width >= Box.around(e.box for e in lines).width

    def stands_out(line: Element) -> bool:
        if is_one_row_raised:
            return raised[0].level_with(line.box)
        others = [other for other in lines if not other.box.level_with(line.box)]
        differing = [other for other in others if abs(line.shade - other.shade) > LEAST_HIGHLIGHT]
        if len(rows(others)) < 2:  # of two, the plain one has the window's own shade
            return bool(differing) and differing[0].shade == usual_shade
        if "selected" in line.states:
            return 2 * len(differing) > len(others)
        return len(differing) == len(others) and len({other.shade for other in others}) == 1

    return [
        replace(
            line, role="menuitem", states=line.states | {"selected"} if stands_out(line) else line.states - {"selected"}
        )
        for line in lines
    ]

"""From a window's elements, and those of its pop-ups, to one tree."""

import re
from collections.abc import Iterable
from functools import partial
from statistics import mode

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element
from ...schema.geometry import Box
from ...schema.nodes import OPERABLE, Node
from ...schema.repairs import Repair, repaired
from ...schema.roles import Role, State
from ...schema.windows import Surface, Window
from ..reading_order import rows
from . import role_agreement
from .controls import nodes_of
from .field_names import named
from .groups import with_end_marks
from .panels import nested, without_dashes
from .paragraphs import paragraphed
from .right_to_left import mirrored, reads_from_the_right, unmirrored
from .sections import container, sectioned
from .tables import tabled

RULE = re.compile(r"[-_–—. ]{4,}")  # a dashed line, such as a tear-off
LEAST_HIGHLIGHT = 6


def build(elements: list[Element], box: Box, title: str = "") -> Node:
    if reads_from_the_right(elements):
        return unmirrored(_build(mirrored(elements, box), box, title), box)
    return _build(elements, box, title)


def _build(elements: list[Element], box: Box, title: str) -> Node:
    groups, panels = (
        [element.box for element in elements if element.role == role] for role in (Role.GROUP, Role.PANEL)
    )
    nodes = repaired(
        nodes_of(elements),
        {
            Repair.SELECTED_FIRST_ROW: role_agreement.with_selected_first_rows,
            Repair.ENTRY_ROLES: role_agreement.with_agreeing_entries,
            Repair.BUTTON_STACKS: role_agreement.with_agreeing_stacks,
            Repair.TITLE_DASHES: partial(without_dashes, panels=panels),
        },
    )
    nodes = with_end_marks(tabled(named(nodes, groups)))
    nodes = sectioned(paragraphed(nodes), [*panels, box])
    return Node(Role.WINDOW, box, title, children=nested(nodes, panels))


def build_window(window: Window, elements: Iterable[list[Element]]) -> Node:
    """`elements` has a list for each of the window's surfaces. Open pop-ups become the root's last children."""
    own, *others = elements
    root = build(own, window.surface.bounds, window.title)
    usual = mode([element.shade for element in own if element.role in LINE_ROLES] or [-1])
    popups = [
        _popup(found, surface, window.surface.from_screen(surface.box), usual)
        for surface, found in zip(window.popups, others, strict=True)
    ]
    return replace(root, children=root.children + tuple(popup for popup in popups if popup))


def _popup(elements: list[Element], surface: Surface, box: Box, usual_shade: int) -> Node | None:
    elements = [element.moved(box.x, box.y) for element in elements]
    if surface.is_menu or any(element.role == Role.MENUITEM for element in elements):
        marks = [element for element in elements if element.role in (Role.CHECKBOX, Role.RADIO)]
        items = [
            node for node in named(nodes_of(_menu_entries(elements, usual_shade) + marks)) if node.role == Role.MENUITEM
        ]
        children = container(Role.MENU, items).children if items else ()
    else:
        children = build(elements, box).children
    popup = Node(Role.MENU, box, states=frozenset({State.POPUP}), children=children)
    # One with nothing to operate is a tooltip. So is one framed line, which looks like a button or a field.
    is_one_frame = [node.role for node in children] in ([Role.BUTTON], [Role.TEXTFIELD], [Role.HEADER])
    is_tooltip = is_one_frame and children[0].box.area > box.area / 2
    return popup if any(node.role in OPERABLE for node in popup.walk()) and not is_tooltip else None


def _menu_entries(elements: list[Element], usual_shade: int) -> list[Element]:
    """A wrong highlight would make the user choose the wrong item, so it must also stand out from most others."""
    lines = [element for element in elements if element.role in LINE_ROLES and not RULE.fullmatch(element.text)]

    raised = [element.box for element in elements if element.role in (Role.BUTTON, Role.HEADER, Role.TAB)]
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
        if State.SELECTED in line.states:
            return 2 * len(differing) > len(others)
        return len(differing) == len(others) and len({other.shade for other in others}) == 1

    return [
        replace(
            line,
            role=Role.MENUITEM,
            states=line.states | {State.SELECTED} if stands_out(line) else line.states - {State.SELECTED},
        )
        for line in lines
    ]

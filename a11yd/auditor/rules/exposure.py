"""What is on the screen must be in the tree, and in its place."""

from collections.abc import Iterator

from ...messages import tr
from ...schema.app_tree import CONTROL_ROLES, EMPTY_ROLES
from ...schema.atspi_names import AtspiRole
from ...schema.geometry import Box
from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Role
from ...tree.speech import descriptions
from ..loose_text import loose
from ..results import Outcome, Result, named, verdict
from ..screen import Entry, Screen
from .trust import carries, is_certain, is_wordy

MARKS = {Role.CHECKBOX, Role.RADIO, Role.SWITCH, Role.SLIDER}  # which are seldom found where there is none
FIELDS = {Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER, Role.PROGRESS}
FURNITURE = {AtspiRole.SCROLL_BAR, AtspiRole.SEPARATOR, "split pane handle"}


def no_tree(screen: Screen) -> Iterator[Result]:
    shown = tr("The window shows this, and exposes nothing: {contents}", contents=descriptions.summary(screen.tree))
    yield Result("no-tree", verdict(screen.exposed is None), screen.tree, shown)


def unexposed(screen: Screen) -> Iterator[Result]:
    """Each thing gets one of the three rules."""
    for node in screen.stops:
        words, is_control = _printed(node), node.role in CONTROLS
        if not is_control and not is_wordy(node, words):
            continue
        over = screen.over(node.grip or node.box) + screen.over(node.box)
        is_carried = not words or carries(" ".join(entry.words for entry in dict.fromkeys(over)), words)
        has_node = any(_stands_for(entry, node) for entry in over)
        if not (has_node if is_control else is_carried) and (astray := _elsewhere(screen, node, words)):
            message = tr(
                "It is drawn at {drawn}, and reports {reported}.", drawn=_at(node.box), reported=_at(astray.node.box)
            )
            yield Result("wrong-bounds", Outcome.VIOLATION, node, message)
            continue
        if has_node or is_carried:
            yield Result("wrong-bounds", Outcome.PASS, node)
        if is_control:
            is_sure = is_certain(node) and (
                node.role in MARKS or (is_wordy(node, node.name) and bool(node.lines or node.label))
            )
            yield Result("unexposed-control", verdict(not has_node, is_sure), node, tr("No node is in its place."))
        elif not any(
            entry.role in CONTROL_ROLES - {AtspiRole.TEXT, AtspiRole.ENTRY} and not entry.words for entry in over
        ):
            is_elsewhere = not is_carried and any(loose(words) in loose(entry.words) for entry in screen.entries)
            message = tr("No node in its place carries these words.")
            there = [entry for entry in over if entry.words and entry.role not in EMPTY_ROLES]
            if there:
                message += " " + tr("There is {node}.", node=named(there[-1]))
            is_sure = is_certain(node) and not is_elsewhere and not there
            yield Result("unexposed-text", verdict(not is_carried, is_sure), node, message)


def _printed(node: Node) -> str:
    return "" if node.role in FIELDS or not (node.lines or node.parts) else node.name


def _stands_for(entry: Entry, node: Node) -> bool:
    """A container does only by having the control's words, and a nameless picture never."""
    if entry.role in FURNITURE:
        return True
    if entry.role in EMPTY_ROLES or (entry.node.children and entry.role not in CONTROL_ROLES):
        is_cell = entry.role in (AtspiRole.TABLE_CELL, AtspiRole.LIST_ITEM, AtspiRole.TREE_ITEM, AtspiRole.TABLE_ROW)
        return is_cell or bool(node.name and entry.words and carries(entry.words, node.name))
    return bool(entry.words) or entry.role not in (AtspiRole.IMAGE, AtspiRole.ICON, AtspiRole.LABEL)


def _elsewhere(screen: Screen, node: Node, words: str) -> Entry | None:
    """The only node with these words, if they are not drawn where it says it is."""
    same = [entry for entry in screen.entries if loose(entry.node.name) == loose(words)]
    if len(same) != 1 or not is_wordy(node, words) or sum(loose(own.name) == loose(words) for own in screen.stops) > 1:
        return None
    is_label = same[0].role == AtspiRole.LABEL or (same[0].role in CONTROL_ROLES and node.role in CONTROLS)
    return same[0] if is_label and not same[0].box.shared_with(node.box) > 0.3 else None


def _at(box: Box) -> str:
    return tr("{x}, {y}, {width} by {height}", x=box.x, y=box.y, width=box.width, height=box.height)

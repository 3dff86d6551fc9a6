"""Tells a new screen from one that has changed or scrolled.

A screen is known by its controls and their labels. Rows of lists and lines of text areas are its contents.
"""

from collections import Counter
from functools import lru_cache

from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Role
from ...schema.spatial_index import SpatialIndex
from ..popups import without_popups
from .node_ids import scroll_between

LEAST_DIFFERENCE = 4  # in anchors gained and lost
SURE_DIFFERENCE = 12
LEAST_SHARE = 0.2  # of all anchors
REWORDED = 0.25  # what other words in the same place count for


def is_new_screen(old: Node, new: Node) -> bool:
    old, new = without_popups(old), without_popups(new)
    before, after = _anchors(old), _anchors(new)
    lost, gained = _unmatched(before, SpatialIndex(after), new), _unmatched(after, SpatialIndex(before), old)
    if gained and (scroll := scroll_between(old, new)):
        lost, gained = ([node for node in some if not scroll.could_hide(node.box)] for some in (lost, gained))
    # A moving picture gives false positives and subtitles, but no controls with names.
    plain = [[node for node in some if node.children or _is_worded(node)] for some in (lost, gained)]
    has_controls = any(node.children or node.role in CONTROLS for some in plain for node in some)
    if not plain[1] or not (has_controls or len(plain[1]) > 2):
        return False
    loss, gain = _weight(lost, SpatialIndex(gained)), _weight(gained, SpatialIndex(lost))
    difference = loss + gain
    is_much = difference >= SURE_DIFFERENCE or difference > LEAST_SHARE * (len(before) + len(after))
    return gain >= 1 and is_much and difference >= min(LEAST_DIFFERENCE, 0.6 * (len(before) + len(after)))


def _anchors(node: Node) -> list[Node]:
    if node.role in (Role.LIST, Role.TABLE, Role.TEXTFIELD):
        return [node, *(child for child in node.children if child.role == Role.HEADER)]
    own = [node] if node.role in CONTROLS | {Role.TEXT, Role.HEADING, Role.IMAGE, Role.GROUP} else []
    return own + [anchor for child in node.children for anchor in _anchors(child)]


def _is_worded(node: Node) -> bool:
    return node.role == Role.TEXTFIELD or (len(_key(node)) > 1 and bool(node.lines) and not node.doubts)


def _key(node: Node) -> str:
    return _letters(node.name)


@lru_cache(4096)
def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))


def _unmatched(nodes: list[Node], others: SpatialIndex[Node], other_tree: Node) -> list[Node]:
    """By name wherever it is and whatever it was taken for, or by place if either has no name."""
    names, left = Counter(map(_key, other_tree.leaves())), []
    for node in nodes:
        if (key := _key(node)) and names[key] > 0:
            names[key] -= 1
        elif 2 * sum(names[_key(row)] > 0 for row in node.children) > len(node.children):
            continue
        elif all(key and _key(other) for other in _in_its_place(node, others)):
            left.append(node)
    return left


def _in_its_place(node: Node, others: SpatialIndex[Node]) -> list[Node]:
    def is_alike(other: Node) -> bool:
        are_lists = {node.role, other.role} <= {Role.LIST, Role.TABLE}
        return are_lists or (node.role == other.role and abs(node.box.x - other.box.x) < 12)

    return [other for other in others.near(node.box) if node.box.shared_with(other.box) > 0.6 and is_alike(other)]


def _weight(nodes: list[Node], others: SpatialIndex[Node]) -> float:
    def weight(node: Node) -> float:
        if node.role in (Role.TEXT, Role.IMAGE) and _in_its_place(node, others):
            return REWORDED
        return 2 if node.children else 1

    plain = [node for node in nodes if node.children or _is_worded(node) or node.role in (Role.COMBOBOX, Role.SLIDER)]
    sure = sum(map(weight, plain))
    return sure + min(sure, len(nodes) - len(plain)) / 2

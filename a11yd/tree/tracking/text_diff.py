"""Finds the words that are new on a screen. Those that have only moved are not.

Text is compared exactly, here and before a click. vision/tracking/readings.py sees to it that the same pixels are
read the same.
"""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache

from ...schema.geometry import Box
from ...schema.nodes import Line, Node
from ...schema.roles import Doubt, Role
from ...schema.spatial_index import SpatialIndex
from ..popups import without_popups
from .node_ids import scroll_between

COUNTING = re.compile(r"\d+|[.…]+$")  # digits, or the dots of a busy message
SAME_PLACE = 0.5  # of the smaller of two lines


def words_of(text: str) -> str:
    """The form in which texts are compared. Pixels do not tell how many spaces there are."""
    return " ".join(text.split())


def frame_of(text: str) -> str:
    """What stays of a text while its numbers count. A sign or a decimal point is a part of that."""
    return COUNTING.sub("0", "".join(text.split()))


def new_nodes(old: Node, new: Node) -> list[Node]:
    """Stops that show other words than before. The lines of text areas are left to `new_lines`."""
    places, counts = _places(old), Counter(words_of(line.text) for line in _lines(new))
    before = {node.id: node for node in old.walk()}
    in_areas = {child.id for node in new.walk() if node.role == Role.TEXTFIELD for child in node.children}
    earlier, has_shifted = SpatialIndex(old.leaves()), cache(lambda: scroll_between(old, new) is not None)

    def is_new_line(line: Line, has_moved: bool) -> bool:
        boxes = places.get(words := words_of(line.text), [])
        if any(box.shared_with(line.box) > SAME_PLACE for box in boxes):
            return False
        if not has_moved and counts[words] > len(boxes):
            return True
        there = (other.box for node in earlier.touching(line.box) for other in node.lines)
        return any(box.shared_with(line.box) > SAME_PLACE for box in there) and not has_shifted()

    def is_new(node: Node) -> bool:
        was = before.get(node.id)
        if was and (node.role in (Role.TEXTFIELD, Role.COMBOBOX) or was.lines == node.lines):
            return False
        has_moved = was is not None and words_of(was.name) == words_of(node.name)
        return _is_legible(node) and any(is_new_line(line, has_moved) for line in node.lines)

    return [node for node in without_popups(new).leaves() if node.id not in in_areas and is_new(node)]


def new_words(old: Node, node: Node) -> str:
    """Of a paragraph that has grown, only its new lines."""
    if len(node.lines) < 2:
        return node.name
    known = _places(old)
    fresh = [line.text for line in node.lines if words_of(line.text) not in known]
    is_appended = fresh and words_of(node.lines[0].text) in known
    return " ".join(fresh) if is_appended else node.name


def new_lines(old: Node, new: Node, was_typed_in: bool) -> list[str]:
    """Of one text area. The same output twice is new twice, so the lines are compared in order."""
    before, after = ([words for line in area.lines if (words := words_of(line.text))] for area in (old, new))
    if kept := _still_shown(before, after):
        return ([] if was_typed_in else _growth(before[-1], after[kept - 1])) + after[kept:]
    typed = words_of(old.value[: old.caret].rpartition("\n")[2]) if was_typed_in and old.caret else ""
    lines = []
    for _, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        is_only_wrapped = " ".join(before[start:end]) == " ".join(after[first:last])
        if not is_only_wrapped:
            lines += after[first:last]
    return [line for line in lines if not (typed and line.startswith(typed))]


def _growth(before: str, after: str) -> list[str]:
    """What a program has added to its last line. If that changes the last word, it is the whole line."""
    added = after[len(before) :]
    if not any(map(str.isalnum, added)):
        return []
    return [added.strip() if added.startswith(" ") else after]


def _still_shown(before: list[str], after: list[str]) -> int:
    """How many of the last old lines are now the first, as when output is added and scrolls."""
    for count in range(min(len(before), len(after)), 0, -1):
        if before[-count:-1] == after[: count - 1] and after[count - 1].startswith(before[-1]):
            return count
    return 0


def _lines(root: Node) -> list[Line]:
    return [line for node in root.walk() if not node.children for line in node.lines]


def _places(root: Node) -> dict[str, list[Box]]:
    places = defaultdict(list)
    for line in _lines(root):
        places[words_of(line.text)].append(line.box)
    return places


def _is_legible(node: Node) -> bool:
    return Doubt.TEXT not in node.doubts and any(map(str.isalnum, node.name))

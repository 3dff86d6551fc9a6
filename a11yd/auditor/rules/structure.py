"""The tree must keep together what belongs together, and in order."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from ...messages import tr
from ...schema.app_tree import CONTROL_ROLES, EMPTY_ROLES, AppNode
from ...schema.atspi_names import AtspiRole
from ...schema.geometry import Box
from ...schema.roles import Role
from ...schema.scripts import is_right_to_left
from ...schema.sequences import alike_at_start
from ..results import Result, named, verdict
from ..screen import Entry, Screen

ORDERED_BY_DATA = {AtspiRole.TABLE, AtspiRole.TREE_TABLE, AtspiRole.TREE, AtspiRole.MENU, AtspiRole.MENU_BAR}
MOST_PAIRED = 400


def ungrouped(screen: Screen) -> Iterator[Result]:
    groups = [(node, screen.matches(node.box)) for node in screen.stops if node.role == Role.GROUP]
    groups = [(node, parts) for node, matches in groups if len(parts := [one for one in matches if one.words]) > 1]
    strays = [(node, parts) for node, parts in groups if not _have_own_parent(parts)]
    for node, parts in groups:
        message = tr("These are separate nodes among others: {parts}.", parts=", ".join(map(named, parts)))
        # One alone may be a sign beside a message. Several are cards or tiles, which a listener cannot tell apart.
        is_wrong = any(node is stray for stray, _ in strays)
        yield Result("ungrouped", verdict(is_wrong, is_sure=len(strays) > 1), node, message)


def _have_own_parent(parts: list[Entry]) -> bool:
    shared = parts[0].ancestors[min(_shared_depth(parts[0], other) for other in parts[1:]) - 1]
    spoken = [node for node in shared.walk()[1:] if not node.children and (node.name or node.text)]
    return len(spoken) <= len(parts) or shared.role not in EMPTY_ROLES


def reading_order(screen: Screen) -> Iterator[Result]:
    """One result for each container whose children are in one row or column."""
    own = [entry for entry in screen.entries if entry.is_shown and _is_spoken(entry)][:MOST_PAIRED]
    from_right = 2 * sum(is_right_to_left(entry.words) for entry in own) > len(own)
    labels = [label.box for node in screen.stops if (label := screen.tree.find(node.label))]
    holders = {entry.node.reference: entry for entry in screen.entries}
    inverted = defaultdict[tuple[str, str], list[tuple[Entry, Entry]]](list)
    for first, second in combinations(own, 2):
        if _are_in_line(first.box, second.box):
            pairs = inverted[first.ancestors[_shared_depth(first, second) - 1].reference]
            pairs += [(first, second)] * comes_before(second.box, first.box, from_right)

    def is_prose(entry: Entry) -> bool:
        is_plain = entry.role not in CONTROL_ROLES and len(entry.words.split()) > 1 and not entry.words.endswith(":")
        return is_plain and not any(entry.box.contains(label.centre) for label in labels)

    for reference, pairs in inverted.items():
        # Order changes the meaning of text. In a form, names and the tab order may make up for it.
        prose = [pair for pair in pairs if all(map(is_prose, pair)) and pair[0].ancestors[-1] is pair[1].ancestors[-1]]
        if pairs:
            first, second = (prose or pairs)[0]
            message = tr("In the tree it comes before {other}, and on the screen after.", other=named(second))
            yield Result("reading-order", verdict(True, is_sure=prose), first, message)
        else:
            yield Result("reading-order", verdict(False), holders.get(reference) or screen.tree)


def comes_before(a: Box, b: Box, from_right: bool = False) -> bool:
    """Plainly so: earlier in one row, or higher in one column."""
    if a.level_with(b) and max(a.height, b.height) < 2.5 * min(a.height, b.height):
        return a.x >= b.right - 2 if from_right else a.right <= b.x + 2
    return a.bottom <= b.y + 2 and _share_a_column(a, b)


def _share_a_column(a: Box, b: Box) -> bool:
    return 2 * (min(a.right, b.right) - max(a.x, b.x)) > min(a.width, b.width)


def _are_in_line(a: Box, b: Box) -> bool:
    return a.level_with(b) or _share_a_column(a, b)


def _is_spoken(entry: Entry) -> bool:
    node: AppNode = entry.node
    is_leaf = node.role in CONTROL_ROLES - {AtspiRole.PAGE_TAB} or (not node.children and bool(node.name or node.text))
    return is_leaf and not entry.is_within(*ORDERED_BY_DATA, *CONTROL_ROLES - {AtspiRole.PAGE_TAB})


def _shared_depth(a: Entry, b: Entry) -> int:
    return alike_at_start(*([ancestor.reference for ancestor in entry.ancestors] for entry in (a, b)))

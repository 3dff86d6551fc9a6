"""Carries ids over from one snapshot of a window to the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from statistics import median_low
from typing import NamedTuple

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import CONTAINERS, CONTROLS, Node
from ...schema.repairs import Repair
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from ..popups import popups, without_popups

JITTER = 3  # pixels by which two detections of one thing differ
LINE = 20

Pairs = Iterable[tuple[Node, Node]]  # each of an old node and a new one


class Scroll(NamedTuple):
    """Nodes that have moved up or down together."""

    moved: Box  # around all that has moved, both before and after
    dy: int

    def could_hide(self, box: Box) -> bool:
        """Whether something here could have come into sight, or gone out of it."""
        return self.moved.grown(LINE, abs(self.dy)).touches(box)


def scroll_between(old: Node, new: Node) -> Scroll | None:
    """Named things that have all moved up or down by one distance."""
    before, after = _uniquely_named(old), _uniquely_named(new)
    pairs = [(before[name], box) for name, box in after.items() if name in before and abs(box.x - before[name].x) < 4]
    moves = [(was, now, now.centre[1] - was.centre[1]) for was, now in pairs if abs(now.y - was.y) > JITTER]
    if not moves:
        return None
    dy = median_low(dy for _, _, dy in moves)
    boxes = [box for was, now, own in moves if abs(own - dy) <= JITTER for box in (was, now)]
    return Scroll(Box.around(boxes), dy) if len(boxes) >= 4 else None


def _uniquely_named(root: Node) -> dict[str, Box]:
    named = [node for node in root.walk() if node.name and not node.children]
    counts = Counter(node.name for node in named)
    return {node.name: node.box for node in named if counts[node.name] == 1}


def carried_over(old: Node, new: Node) -> Node:
    """The new tree, with the old one's ids on the nodes that are still there."""
    ids = {new.id: old.id}
    _match(without_popups(old), without_popups(new), ids)
    for before, after in zip(popups(old), popups(new), strict=False):
        if before.box == after.box:
            ids[after.id] = before.id
            _match(before, after, ids)

    menu_items = {node.id for node in old.walk() if node.role == Role.MENUITEM and Repair.PRESSED_MENU_ITEMS.is_on}

    def renumbered(node: Node) -> Node:
        if node.role in (Role.TAB, Role.BUTTON) and ids.get(node.id) in menu_items:  # only raised, as it is pressed
            node = replace(node, role=Role.MENUITEM, states=node.states - {State.SELECTED})
        label = node.label and ids.get(node.label, node.label)
        return replace(node, id=ids.get(node.id, node.id), label=label, children=tuple(map(renumbered, node.children)))

    return renumbered(new)


def _as_scrolled(old: list[Node], new: list[Node], scroll: Scroll | None) -> list[Node]:
    """Or a row's Delete button would pass its id to the next row's, and a row that has left to one that has come."""
    if scroll is None:
        return old
    rows, still = scroll.moved, {(node.name, node.box) for node in new}
    counts = Counter(node.name for node in old)
    fixed = SpatialIndex(
        node for node in old if node.name and counts[node.name] == 1 and (node.name, node.box) in still
    )

    def has_moved(node: Node) -> bool:
        """Beside the moved words, a thing that stays has a name of its own, and one that rides along repeats."""
        if node.children or not rows.y <= node.box.centre[1] < rows.bottom:
            return False
        if (node.name, node.box) not in still:
            return node.box.right > rows.x - 2 * LINE
        between = fixed.near(Box.between(rows.right, node.box.y, node.box.x, node.box.bottom))
        in_the_pane = not any(rows.right <= own.box.x <= node.box.x and own.box.level_with(node.box) for own in between)
        return node.role in CONTROLS and node.box.right > rows.x - 2 * LINE and in_the_pane

    shifted = [(node, scroll.dy if has_moved(node) else 0) for node in old]
    return [
        replace(node, box=node.box.moved(0, dy))
        for node, dy in shifted
        if not dy or rows.y - LINE / 2 <= node.box.centre[1] + dy < rows.bottom + LINE / 2
    ]


def _match(old: Node, new_root: Node, ids: dict[int, int]) -> None:
    """First what is as it was; then by name, wherever it has moved to; then by place, whatever it is now called."""
    new = new_root.walk()[1:]
    free = {node.id: node for node in _as_scrolled(old.walk()[1:], new, scroll_between(old, new_root))}
    unchanged = {(node.role, node.name, node.box): node.id for node in free.values()}
    for node in new:
        if same := unchanged.pop((node.role, node.name, node.box), None):
            ids[node.id] = free.pop(same).id

    def take_closest(options: Pairs) -> None:
        for before, after in sorted(options, key=lambda pair: (_distance(*pair), pair[0].id, pair[1].id)):
            if before.id in free and after.id not in ids:
                ids[after.id] = free.pop(before.id).id

    def take_in_place(fits: Callable[[Node, Node], bool]) -> None:
        places, left = SpatialIndex(free.values()), (after for after in new if after.id not in ids)
        take_closest((before, after) for after in left for before in places.near(after.box) if fits(before, after))

    reach = 2 * LINE  # it widens step by step, or each row's button would be held against every other row's
    while options := _namesakes(free.values(), [after for after in new if after.id not in ids], reach):
        take_closest(pair for pairs in options for pair in pairs)
        reach *= 4
    take_in_place(lambda before, after: not (before.name or after.name) and _same_place(before, after))
    take_in_place(_is_recast)
    take_in_place(_same_place)


def _namesakes(old: Iterable[Node], new: list[Node], reach: int) -> list[Pairs]:
    """For each new node whose role and name an old one has, its pairs with those of them that are within reach."""
    alike = defaultdict[tuple[str, str], SpatialIndex[Node]](SpatialIndex)
    for before in old:
        if before.name:
            alike[before.role, before.name].add(before)

    def pairs_of(after: Node) -> Pairs:
        near = alike[after.role, after.name].near(after.box.grown(reach, reach))
        return [(before, after) for before in near if _distance(before, after) <= reach]

    return [pairs_of(after) for after in new if (after.role, after.name) in alike]


def _distance(before: Node, after: Node) -> int:
    return abs(before.box.x - after.box.x) + abs(before.box.y - after.box.y)


def _is_recast(before: Node, after: Node) -> bool:
    """A highlight can make a menu item look like a button."""
    has_its_name = bool(after.name) and before.name == after.name
    return has_its_name and not (before.children or after.children) and before.box.shared_with(after.box) > 0.9


def _same_place(before: Node, after: Node) -> bool:
    least = 0.2 if before.role in CONTAINERS else 0.6
    return before.role == after.role and before.box.shared_with(after.box) > least

"""Carries ids over from one look at a window to the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from statistics import median_low
from typing import NamedTuple

from ..schema.copying import replace
from ..schema.geometry import Box
from ..schema.nodes import CONTAINERS, CONTROLS, Node

JITTER = 3  # pixels by which two looks at one thing differ
LINE = 20


class Scroll(NamedTuple):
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

    menu_items = {node.id for node in old.walk() if node.role == "menuitem"}

    def renumbered(node: Node) -> Node:
        if node.role in ("tab", "button") and ids.get(node.id) in menu_items:  # only raised, as it is pressed
            node = replace(node, role="menuitem", states=node.states - {"selected"})
        label = node.label and ids.get(node.label, node.label)
        return replace(node, id=ids.get(node.id, node.id), label=label, children=tuple(map(renumbered, node.children)))

    return renumbered(new)


def popups(root: Node) -> list[Node]:
    return [child for child in root.children if "popup" in child.states]


def topmost(root: Node) -> Node:
    """The last open pop-up, or else the window."""
    return [root, *popups(root)][-1]


def without_popups(root: Node) -> Node:
    return replace(root, children=tuple(child for child in root.children if "popup" not in child.states))


def _as_scrolled(old: list[Node], new: list[Node], scroll: Scroll | None) -> list[Node]:
    """Or a row's Delete button would pass its id to the next row's, and a row that has left to one that has come."""
    if scroll is None:
        return old
    rows, still = scroll.moved, {(node.name, node.box) for node in new}
    counts = Counter(node.name for node in old)
    fixed = [node.box for node in old if node.name and counts[node.name] == 1 and (node.name, node.box) in still]

    def has_moved(node: Node) -> bool:
        """Beside the moved words, a thing that stays has a name of its own, and one that rides along repeats."""
        if node.children or not rows.y <= node.box.centre[1] < rows.bottom:
            return False
        if (node.name, node.box) not in still:
            return node.box.right > rows.x - 2 * LINE
        in_the_pane = not any(rows.right <= box.x <= node.box.x and box.level_with(node.box) for box in fixed)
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

    def pair(key: Callable[[Node], Hashable], fits: Callable[[Node, Node], bool]) -> None:
        candidates = defaultdict(list)
        for before in free.values():
            candidates[key(before)].append(before)
        options = [
            (abs(before.box.x - after.box.x) + abs(before.box.y - after.box.y), before.id, after.id)
            for after in new
            if after.id not in ids
            for before in candidates[key(after)]
            if fits(before, after)
        ]
        for _, before_id, after_id in sorted(options):
            if before_id in free and after_id not in ids:
                ids[after_id] = free.pop(before_id).id

    pair(lambda node: (node.role, node.name), lambda before, after: bool(after.name) or _same_place(before, after))
    pair(lambda node: node.name, lambda before, after: bool(after.name) and _is_recast(before, after))
    pair(lambda node: node.role, _same_place)


def _is_recast(before: Node, after: Node) -> bool:
    """A highlight can make a menu item look like a button."""
    return not (before.children or after.children) and before.box.shared_with(after.box) > 0.9


def _same_place(before: Node, after: Node) -> bool:
    least = 0.2 if before.role in CONTAINERS else 0.6
    return before.box.shared_with(after.box) > least

"""Carries ids over from one look at a window to the next."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

from ..schema.nodes import CONTAINERS, Node


def carried_over(old: Node, new: Node) -> Node:
    """The new tree, with the old one's ids on the nodes that are still there."""
    ids = {new.id: old.id}
    _match(_inside(without_popups(old)), _inside(without_popups(new)), ids)
    for before, after in zip(popups(old), popups(new), strict=False):
        if before.box == after.box:
            ids[after.id] = before.id
            _match(_inside(before), _inside(after), ids)

    def renumbered(node: Node) -> Node:
        label = node.label and ids.get(node.label, node.label)
        return replace(node, id=ids.get(node.id, node.id), label=label, children=tuple(map(renumbered, node.children)))

    return renumbered(new)


def popups(root: Node) -> list[Node]:
    return [child for child in root.children if "popup" in child.states]


def without_popups(root: Node) -> Node:
    return replace(root, children=tuple(child for child in root.children if "popup" not in child.states))


def _inside(node: Node) -> list[Node]:
    return list(node.walk())[1:]


def _match(old: list[Node], new: list[Node], ids: dict[int, int]) -> None:
    """First by name, wherever the node has moved to; then by place, whatever it is now called."""
    free = {node.id: node for node in old}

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
    pair(lambda node: node.role, _same_place)


def _same_place(before: Node, after: Node) -> bool:
    least = 0.2 if before.role in CONTAINERS else 0.6
    return before.box.shared_with(after.box) > least

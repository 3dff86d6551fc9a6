"""Links neighbouring nodes into chains."""

from collections.abc import Callable

from ..schema.geometry import Box
from ..schema.nodes import Node


def beside(a: Box, b: Box, reach: float = 2.2) -> bool:
    return a.level_with(b) and max(a.x - b.right, b.x - a.right) < reach * min(a.height, b.height)


def stacked(a: Box, b: Box, reach: float = 2) -> bool:
    line = min(a.height, b.height)
    return max(a.y - b.bottom, b.y - a.bottom) < reach * line and max(a.x - b.right, b.x - a.right) < line / 2


def chains(nodes: list[Node], linked: Callable[[Node, Node], bool]) -> list[list[Node]]:
    nodes = sorted(nodes, key=lambda node: node.box.y)
    reach = 4.5 * max((node.box.height for node in nodes), default=0)  # nothing links across more
    chain_of = {node.id: [node] for node in nodes}
    boxes = [node.box for node in nodes]
    for index, (node, (x, y, width, height)) in enumerate(zip(nodes, boxes, strict=True)):
        for earlier in range(index - 1, -1, -1):
            left, top, wide, tall = boxes[earlier]
            if top < y - reach:
                break
            if top + tall <= y and (left - height > x + width or x - height > left + wide):
                continue  # in neither its row nor its column
            own, chain = chain_of[node.id], chain_of[nodes[earlier].id]
            if own is not chain and linked(nodes[earlier], node):
                chain += own
                chain_of |= {member.id: chain for member in own}
    return [chain_of[node.id] for node in nodes if chain_of[node.id][0] is node]


def without(nodes: list[Node], taken: list[Node]) -> list[Node]:
    ids = {node.id for node in taken}
    return [node for node in nodes if node.id not in ids]

"""Links neighbouring nodes into chains."""

from collections.abc import Callable

from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.spatial_index import SpatialIndex

ACROSS, DOWN = 14, 3  # heights of a node; nothing links over a wider gap


def beside(a: Box, b: Box, reach: float = 2.2) -> bool:
    return a.level_with(b) and max(a.x - b.right, b.x - a.right) < reach * min(a.height, b.height)


def stacked(a: Box, b: Box, reach: float = 2) -> bool:
    line = min(a.height, b.height)
    return max(a.y - b.bottom, b.y - a.bottom) < reach * line and max(a.x - b.right, b.x - a.right) < line / 2


def chains(nodes: list[Node], linked: Callable[[Node, Node], bool]) -> list[list[Node]]:
    nodes = sorted(nodes, key=lambda node: node.box.y)
    chain_of, earlier = {node.id: [node] for node in nodes}, SpatialIndex[Node]()
    for node in nodes:
        x, y, width, height = node.box
        reach = Box(x - ACROSS * height, y - DOWN * height, width + 2 * ACROSS * height, DOWN * height)
        for other in reversed(earlier.near(reach)):
            left, top, wide, tall = other.box
            if top + tall <= y and (left - height > x + width or x - height > left + wide):
                continue  # in neither its row nor its column
            own, chain = chain_of[node.id], chain_of[other.id]
            if own is not chain and linked(other, node):
                chain += own
                chain_of |= {member.id: chain for member in own}
        earlier.add(node)
    return [chain_of[node.id] for node in nodes if chain_of[node.id][0] is node]


def without(nodes: list[Node], taken: list[Node]) -> list[Node]:
    ids = {node.id for node in taken}
    return [node for node in nodes if node.id not in ids]

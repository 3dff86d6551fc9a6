"""Which items, groups and pictures make one list: those of one size that are aligned and near."""

from collections import Counter

from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.roles import Role
from ...schema.spatial_index import SpatialIndex
from .chains import beside, chains, stacked

TRAILERS = {Role.SWITCH, Role.BUTTON, Role.ICON, Role.TEXT, Role.CHECKBOX}  # what a list's rows may end with


def lists(nodes: list[Node], panel_of: dict[int, Box]) -> list[list[Node]]:
    crowds = Counter(panel for panel, _ in {(panel_of[node.id], node.box.centre[1] // 20) for node in nodes})

    def linked(a: Node, b: Node) -> bool:
        panels = panel_of[a.id], panel_of[b.id]
        if a.box.level_with(b.box):
            are_cells = a.role == b.role == Role.ITEM and beside(a.box, b.box, 9)
            return _alike(a, b) or (are_cells and panels[0] == panels[1])
        # A rule under each row is a list's own. One between several rows and several more parts two lists.
        if panels[0].shared_with(panels[1]) < 0.5 and all(crowds[panel] > 1 for panel in panels):
            return False
        return _alike(a, b) or (
            {a.role, b.role} in ({Role.ITEM}, {Role.ITEM, Role.GROUP}) and stacked(a.box, b.box, 2.6)
        )

    return [chain for chain in chains(nodes, linked) if len(chain) > 1 or chain[0].role == Role.ITEM]


def _alike(a: Node, b: Node) -> bool:
    """Words vary in length, so a group's size is its picture's."""
    if a.role != b.role or a.role == Role.ITEM:
        return False
    one, other = (node.parts[0].box if node.parts else node.box for node in (a, b))
    size, other_size = max(one[2:]), max(other[2:])
    if max(size, other_size) > 1.5 * min(size, other_size):
        return False
    if abs(one.centre[1] - other.centre[1]) < size / 3:
        are_tiles = a.parts and all(node.box.bottom > node.parts[0].box.bottom + 4 for node in (a, b))
        return beside(a.box, b.box, 3 if are_tiles else 1)
    return abs(one.centre[0] - other.centre[0]) < size / 2 and stacked(a.box, b.box, 2.6 if size < 50 else 0.7)


def trailers(members: list[Node], neighbours: list[Node]) -> list[Node]:
    """A list's neighbours, if each ends one of its rows, as a switch or a count does."""
    places, hull = SpatialIndex(members), Box.around(member.box for member in members)

    def ends_a_row(node: Node) -> bool:
        band = Box(hull.x, node.box.y, hull.width, node.box.height)
        row = [member for member in places.near(band) if member.box.level_with(node.box)]
        is_small = node.role in TRAILERS and node.box.width < 5 * node.box.height
        return is_small and len(row) == 1 and node.box.x >= row[0].box.right

    if len(members) < 2 or not neighbours or not all(map(ends_a_row, neighbours)):
        return []
    span = Box.around(node.box for node in neighbours)
    return neighbours if span.width < 6 * max(node.box.height for node in neighbours) else []

"""Nests nodes in the ruled or shaded boxes around them: titled panels, cards and panes."""

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.roles import Role
from ...schema.spatial_index import SpatialIndex
from ..reading_order import in_reading_order
from .chains import without

TITLE_REACH = 40


def without_dashes(nodes: list[Node], panels: list[Box]) -> list[Node]:
    """A frame's rule is read as a dash, where it meets the title."""

    def mended(node: Node) -> Node:
        words = node.name.strip("-–— ")
        is_dashed = words and words != node.name and any(_is_title(node, panel, []) for panel in panels)
        return replace(node, name=words) if is_dashed else node

    return list(map(mended, nodes))


def nested(nodes: list[Node], panels: list[Box]) -> tuple[Node, ...]:
    """The top level, in reading order."""
    labels = {node.label for top in nodes for node in top.walk()}
    free, places = {node.id: node for node in nodes}, SpatialIndex(nodes)
    for box in sorted(panels, key=lambda box: box.area):
        room, surroundings = box.grown(3, 3), box.grown(6, TITLE_REACH)
        near = [node for node in places.touching(surroundings) if node.id in free]
        inside = [node for node in near if node.box.share_in(room) > 0.8]
        title = next((node for node in near if node.id not in labels and _is_title(node, box, inside)), None)
        contents = without(inside, [title] if title else [])
        cuts_something = any(0.25 < node.box.share_in(box) <= 0.8 and node is not title for node in near)
        own = {node.id for node in inside}
        outside = (node for node in free.values() if node.id not in own)
        parts_something = len(contents) > 1 and any(node.role != Role.MENUBAR for node in outside)
        if not cuts_something and (parts_something or (title and contents)):
            members = ((title,) if title else ()) + _ordered(contents)
            panel = Node(Role.PANEL, Box.around([box, *(node.box for node in members)]), children=members)
            if title:
                panel = replace(panel, name=title.name.rstrip(" :："), label=title.id)
                labels.add(title.id)
            for member in members:
                del free[member.id]
            free[panel.id] = panel
            places.add(panel)
    return _ordered(list(free.values()))


def _is_title(node: Node, panel: Box, inside: list[Node]) -> bool:
    """Words on a panel's top edge or sitting on it, or a heading that is the first thing in it."""
    box = node.box
    if (
        node.role not in (Role.TEXT, Role.HEADING)
        or len(node.lines) != 1
        or not panel.x - 6 <= box.x < box.right <= panel.right
    ):
        return False
    if -0.6 * box.height < panel.y - box.bottom < 0.45 * box.height or box.y <= panel.y < box.bottom:
        return min(box.x - panel.x, abs(box.centre[0] - panel.centre[0])) < 1.5 * box.height
    is_first = all(other is node or other.box.y >= box.bottom - 2 for other in inside)
    return node.role == Role.HEADING and node in inside and is_first


def _ordered(nodes: list[Node]) -> tuple[Node, ...]:
    """A picture that others lie on comes first, and has no say in their order."""
    pictures = SpatialIndex(nodes, [Role.IMAGE])
    covered = {under.id for node in nodes for under in pictures.under(node.box.centre) if under is not node}
    backdrops = [node for node in nodes if node.id in covered]
    return (*backdrops, *in_reading_order(without(nodes, backdrops)))

"""Gathers things of one kind that line up into menus, tab lists, tool bars, lists and sets of choices."""

from itertools import pairwise
from statistics import median

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.roles import Doubt, Role, State
from ...schema.spatial_index import SpatialIndex
from ..reading_order import rows
from .chains import beside, chains, stacked, without
from .lists import lists, trailers
from .role_agreement import SHORTCUT
from .tables import columns_of, table


def sectioned(nodes: list[Node], panels: list[Box]) -> list[Node]:
    """The last of `panels` is the window."""
    by_area = SpatialIndex(Node(Role.PANEL, box) for box in sorted(panels, key=lambda box: box.area))

    def innermost(node: Node) -> Box:
        around = (panel.box for panel in by_area.under(node.box.centre))
        return next((box for box in around if node.box.share_in(box) > 0.8), panels[-1])

    panel_of, places = {node.id: innermost(node) for node in nodes}, SpatialIndex(nodes)
    found, sections = _lined_up(nodes, panel_of), []
    loose = {node.id: node for node in without(nodes, [node for _, chain in found for node in chain])}
    for role, chain in found:
        room, hull = Box.around(panel_of[node.id] for node in chain), Box.around(node.box for node in chain)
        band = Box(room.x, hull.y, room.width, hull.height)
        neighbours = without(places.centred_in(band), chain)
        if role == Role.PANEL and neighbours:  # as in a form, where each row is read across
            loose |= {node.id: node for node in chain}
            continue
        ends = trailers(chain, neighbours) if role == Role.LIST and all(node.id in loose for node in neighbours) else []
        for node in ends:
            del loose[node.id]
        sections.append(_filling(container(role, chain + ends), room, without(neighbours, ends)))
    return [*loose.values(), *sections]


def _lined_up(nodes: list[Node], panel_of: dict[int, Box]) -> list[tuple[Role, list[Node]]]:
    def having(*roles: Role) -> list[Node]:
        return [node for node in nodes if node.role in roles]

    bars = [chain for chain in chains(having(Role.MENUITEM), lambda a, b: beside(a.box, b.box)) if _is_bar(chain)]
    entries = without(having(Role.MENUITEM), [node for bar in bars for node in bar])
    found = {
        Role.MENUBAR: bars,
        Role.MENU: chains(entries, lambda a, b: beside(a.box, b.box, 14) or stacked(a.box, b.box)),
        Role.TABLIST: chains(having(Role.TAB), lambda a, b: beside(a.box, b.box, 4) or stacked(a.box, b.box)),
        Role.TOOLBAR: [chain for chain in chains(having(Role.BUTTON, Role.ICON), _in_one_toolbar) if len(chain) > 2],
        Role.LIST: lists(having(Role.ITEM, Role.GROUP, Role.IMAGE), panel_of),
        Role.PANEL: [chain for chain in chains(having(Role.RADIO, Role.CHECKBOX), _in_one_choice) if len(chain) > 1],
    }
    return [(role, chain) for role, some in found.items() for chain in some]


def _in_one_toolbar(a: Node, b: Node) -> bool:
    """A tool has a picture, so it has no words, or is taller than they need."""
    are_tools = all(not node.lines or node.lines[0].box.y > node.box.y + 0.45 * node.box.height for node in (a, b))
    return are_tools and beside(a.box, b.box, 5 if a.role == b.role == Role.ICON else 2.6)


def _in_one_choice(a: Node, b: Node) -> bool:
    marks = [node.grip or node.box for node in (a, b)]
    in_a_row = a.role == Role.RADIO and beside(a.box, b.box, 3)
    return a.role == b.role and (in_a_row or (abs(marks[0].x - marks[1].x) < 5 and stacked(a.box, b.box, 2.6)))


def _filling(section: Node, room: Box, neighbours: list[Node]) -> Node:
    """A section takes in its rows' margins, as far as its panel's sides where nothing is beside it."""
    box, lines = section.box, [Box.around(node.box for node in row) for row in rows(section.children)]
    if len(lines) > 1 and section.role not in (Role.LIST, Role.PANEL):
        return section
    if len(lines) > 1:
        margin = max(0, median(below.y - above.bottom for above, below in pairwise(lines))) / 2
    elif neighbours or 4 * box.width < room.width:
        return section
    else:
        margin = box.height if room.height < 3 * box.height else 0.15 * box.height
    left = max([room.x, *((node.box.right + box.x) / 2 for node in neighbours if node.box.centre[0] < box.centre[0])])
    right = min([room.right, *(node.box.x - 4 for node in neighbours if node.box.centre[0] >= box.centre[0])])
    filled = Box.between(min(left, box.x), box.y - margin, max(right, box.right), box.bottom + margin)
    return replace(section, box=Box.around([box, filled.overlap(room)]))


def container(role: Role, members: list[Node]) -> Node:
    if role == Role.TABLIST and sum(State.SELECTED in tab.states for tab in members) > 1:  # only one can be
        members = [
            replace(tab, doubts=tab.doubts | {Doubt.STATE}) if State.SELECTED in tab.states else tab for tab in members
        ]
    lines = rows(members)
    has_columns = 3 <= len(lines) < len(members) / 1.5 and all(node.role == Role.ITEM for node in members)
    if has_columns and len(columns := columns_of(lines)) > 1:
        return table(lines, columns, [])
    children = map(_menu_item, lines) if role == Role.MENU else (node for row in lines for node in row)
    return Node(role, Box.around(node.box for node in members), children=tuple(children))


def _menu_item(row: list[Node]) -> Node:
    """The first words of a row name the item; the rest is its shortcut."""
    item, *rest = row
    shortcut = " ".join(node.name for node in rest)
    if not rest and (match := SHORTCUT.search(item.name)) and match.start():
        return replace(item, name=item.name[: match.start()], shortcut=match[1])
    return replace(item, shortcut=shortcut)


def _is_bar(chain: list[Node]) -> bool:
    return len(chain) > 1 and not SHORTCUT.fullmatch(max(chain, key=lambda node: node.box.x).name)

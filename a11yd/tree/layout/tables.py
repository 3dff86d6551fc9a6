"""Finds tables under their column headers, and gives each cell its row and column."""

from itertools import groupby

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import Node, Slot
from ...schema.roles import Role, State
from ..reading_order import rows
from .chains import beside, chains, without
from .paragraphs import joined

WORDS = {Role.ITEM, Role.TEXT, Role.MENUITEM, Role.HEADING, Role.GROUP}
IN_A_ROW = WORDS | {Role.ICON, Role.IMAGE, Role.CHECKBOX, Role.RADIO, Role.SWITCH, Role.LINK, Role.PROGRESS}


def tabled(nodes: list[Node]) -> list[Node]:
    headers = [node for node in nodes if node.role == Role.HEADER]
    for chain in chains(headers, lambda a, b: beside(a.box, b.box, 4)):
        if len(chain) > 1 and (body := _body(Box.around(header.box for header in chain), nodes)):
            chain.sort(key=lambda header: header.box.x)
            made = table(body, [header.box for header in chain], chain)
            nodes = [*without(nodes, chain + [node for row in body for node in row]), made]
    return nodes


def _body(top: Box, nodes: list[Node]) -> list[list[Node]]:
    """The rows under the headers, down to a gap or to something that no table holds."""
    below = [node for node in nodes if node.box.centre[1] > top.bottom and top.x <= node.box.centre[0] < top.right]
    body: list[list[Node]] = []
    reached = top.bottom
    for row in rows(below):
        box = Box.around(node.box for node in row)
        is_foreign = any(node.role not in IN_A_ROW for node in row) and all(node.role != Role.ITEM for node in row)
        is_footer = len(body) > 1 and [node.role for node in row] in ([Role.TEXT], [Role.HEADING])
        if is_foreign or is_footer or box.y - reached > 1.6 * box.height:
            break
        body.append([node for node in row if not node.children and not node.slot])
        reached = box.bottom
    return [row for row in body if row]


def columns_of(body: list[list[Node]]) -> list[Box]:
    """Where there are no headers, a column is what overlaps from row to row."""
    columns: list[Box] = []
    for box in sorted(node.box for row in body for node in row):
        if columns and box.x < columns[-1].right:
            columns[-1] = Box.around([columns[-1], box])
        else:
            columns.append(box)
    return columns


def table(body: list[list[Node]], columns: list[Box], headers: list[Node]) -> Node:
    def column_of(node: Node) -> int:
        start = node.box.x + min(node.box.width // 2, node.box.height)  # long text can run on under the next header
        distances = [max(x - start, start - x - width) for x, _, width, _ in columns]
        return distances.index(min(distances))

    children = [replace(header, slot=Slot(-1, index)) for index, header in enumerate(headers)]
    for index, row in enumerate(body):
        is_selected = 2 * sum(State.SELECTED in node.states for node in row) >= len(row)
        for column, members in groupby(row, column_of):
            children += [replace(cell, slot=Slot(index, column)) for cell in _cells(list(members), is_selected)]
    return Node(Role.TABLE, Box.around(child.box for child in children), children=tuple(children))


def _cells(members: list[Node], is_selected: bool) -> list[Node]:
    """All the words in one place are one cell. A control there stays itself."""
    words = [node for node in members if node.role in WORDS]
    if not words:
        return members
    cell = replace(joined(words), role=Role.CELL, states=frozenset({State.SELECTED} if is_selected else ()))
    return sorted(
        [cell, *(node for node in members if node.role not in WORDS | {Role.ICON})], key=lambda node: node.box.x
    )

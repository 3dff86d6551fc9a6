"""The detector judges each thing alone. Things that plainly belong together are given one role here."""

import re
from itertools import pairwise
from statistics import mode

from ...schema.copying import replace
from ...schema.nodes import Node
from ...schema.roles import Role, State
from .chains import chains, stacked
from .controls import STATES

SHORTCUT = re.compile(r"\s*(((Ctrl|Control|Strg|Alt|Shift|Meta|Super|Cmd) ?[-+] ?)+\S+|\bF\d{1,2})$", re.IGNORECASE)
ENTRIES = (Role.ITEM, Role.MENUITEM)


def with_selected_first_rows(nodes: list[Node]) -> list[Node]:
    rivals = [node for role in (Role.HEADER, Role.ITEM) for node in nodes if node.role == role]
    return [_as_selected_row(node, rivals) if node.role == Role.HEADER and node.lines else node for node in nodes]


def with_agreeing_entries(nodes: list[Node]) -> list[Node]:
    lines = [node for node in nodes if node.role in (*ENTRIES, Role.TEXT) and not node.name.endswith(":")]
    roles = {line.id: line.role for line in lines}
    keyed = set()
    for keys in (line for line in lines if line.role == Role.MENUITEM and SHORTCUT.fullmatch(line.name)):
        before = [line for line in lines if line.box.level_with(keys.box) and line.box.right < keys.box.x]
        if before:
            keyed.add(max(before, key=lambda line: line.box.x).id)
    roles |= dict.fromkeys(keyed, Role.MENUITEM)
    for column in chains(lines, lambda a, b: stacked(a.box, b.box, 2.6) and abs(a.box.x - b.box.x) <= 4):
        entries = [line for line in column if roles[line.id] in ENTRIES]
        pitches = [below - above for above, below in pairwise(sorted(line.box.centre[1] for line in column))]
        is_even = len(column) > 2 and max(pitches) < 1.25 * min(pitches)
        if (is_even and 3 * len(entries) >= len(column)) or len(entries) > 3:
            role = Role.MENUITEM if keyed & {line.id for line in column} else mode(roles[line.id] for line in entries)
            roles |= {line.id: role for line in (column if is_even or role == Role.MENUITEM else entries)}
    for row in chains(lines, lambda a, b: a.box.level_with(b.box) and _are_spaced_as_menus(a, b)):
        if len(row) > 2 and 3 * sum(roles[line.id] == Role.MENUITEM for line in row) >= len(row):
            role = Role.MENUITEM if any(len(line.name) > 1 for line in row) else Role.TEXT
            roles |= {line.id: role for line in row}
    return _with_roles(nodes, roles)


def with_agreeing_stacks(nodes: list[Node]) -> list[Node]:
    roles: dict[int, Role] = {}
    for stack in chains([node for node in nodes if node.role in (Role.BUTTON, Role.TAB)], _are_one_stack):
        if 2 * sum(node.role == Role.BUTTON for node in stack) >= len(stack):
            roles |= {node.id: Role.BUTTON for node in stack}
    return _with_roles(nodes, roles)


def _with_roles(nodes: list[Node], roles: dict[int, Role]) -> list[Node]:
    return [_as(roles[node.id], node) if node.id in roles else node for node in nodes]


def _as_selected_row(header: Node, nodes: list[Node]) -> Node:
    """A highlighted first row looks like a header. A real one has a height of its own, or others beside it."""
    words = header.lines[0].box
    if any(node.role == Role.HEADER and node is not header and node.box.level_with(header.box) for node in nodes):
        return header
    items = [
        node for node in nodes if node.role == Role.ITEM and node.box.y > words.y and abs(node.box.x - words.x) <= 3
    ]
    rows = sorted(box.centre[1] for box in (words, *(item.box for item in items)))
    if (
        len(rows) < 3
        or abs(2 * rows[1] - rows[0] - rows[2]) > 2
        or any(State.SELECTED in item.states for item in items)
    ):
        return header
    return replace(header, role=Role.ITEM, box=words, states=frozenset({State.SELECTED}))


def _as(role: Role, node: Node) -> Node:
    return replace(node, role=role, states=node.states & STATES[role])


def _are_one_stack(a: Node, b: Node) -> bool:
    return stacked(a.box, b.box) and abs(a.box.x - b.box.x) + abs(a.box.right - b.box.right) < a.box.height / 2


def _are_spaced_as_menus(a: Node, b: Node) -> bool:
    gap = max(a.box.x - b.box.right, b.box.x - a.box.right)
    return gap < 1.6 * a.box.height and " " not in a.name + b.name

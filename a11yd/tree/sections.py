"""Gathers menu items, tabs, tool buttons and list items into their containers."""

import re
from collections.abc import Callable
from dataclasses import replace
from statistics import mode

from ..schema.geometry import Box
from ..schema.nodes import Node
from .order import rows

SHORTCUT = re.compile(r"\s*(((Ctrl|Control|Strg|Alt|Shift|Meta|Super|Cmd) ?[-+] ?)+\S+|\bF\d{1,2})$", re.IGNORECASE)


def sectioned(nodes: list[Node]) -> list[Node]:
    nodes = _agreeing(nodes)

    def having(role: str) -> list[Node]:
        return [node for node in nodes if node.role == role]

    bars = [chain for chain in _chains(having("menuitem"), _beside) if _is_bar(chain)]
    in_bars = {node.id for bar in bars for node in bar}
    menus = _chains([node for node in having("menuitem") if node.id not in in_bars], _in_one_menu)
    tools = _chains([button for button in having("button") if not button.lines], _beside)
    groups = {
        "menubar": bars,
        "menu": menus,
        "tablist": _chains(having("tab"), lambda a, b: _beside(a, b) or _stacked(a, b)),
        "toolbar": [chain for chain in tools if len(chain) > 2],
        "list": _chains(having("item"), lambda a, b: _stacked(a, b) or _beside(a, b, 9)),
    }
    grouped = {node.id for chains in groups.values() for chain in chains for node in chain}
    containers = [container(role, chain) for role, chains in groups.items() for chain in chains]
    return [node for node in nodes if node.id not in grouped] + containers


def _agreeing(nodes: list[Node]) -> list[Node]:
    """The lines of one column are all list items or all menu items, whichever most of them seem to be."""
    entries = [node for node in nodes if node.role in ("item", "menuitem")]
    roles: dict[int, str] = {}
    for column in _chains(entries, lambda a, b: _stacked(a, b) and abs(a.x - b.x) <= 4):
        if len(column) > 3:
            roles |= dict.fromkeys((node.id for node in column), mode(node.role for node in column))
    return [replace(node, role=roles[node.id]) if node.id in roles else node for node in nodes]


def container(role: str, members: list[Node]) -> Node:
    lines = rows(members)
    children = map(_menu_item, lines) if role == "menu" else (node for row in lines for node in row)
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


def _beside(a: Box, b: Box, reach: float = 2.2) -> bool:
    return a.level_with(b) and max(a.x - b.right, b.x - a.right) < reach * min(a.height, b.height)


def _stacked(a: Box, b: Box) -> bool:
    line = min(a.height, b.height)
    return max(a.y - b.bottom, b.y - a.bottom) < 2 * line and max(a.x - b.right, b.x - a.right) < line / 2


def _in_one_menu(a: Box, b: Box) -> bool:
    shortcut_column = _beside(a, b, 14)
    return shortcut_column or _stacked(a, b)


def _chains(nodes: list[Node], linked: Callable[[Box, Box], bool]) -> list[list[Node]]:
    nodes = sorted(nodes, key=lambda node: node.box.y)
    reach = 3 * max((node.box.height for node in nodes), default=0)  # nothing links across more
    chain_of = {node.id: [node] for node in nodes}
    for index, node in enumerate(nodes):
        for other in reversed(nodes[:index]):
            if other.box.y < node.box.y - reach:
                break
            own, chain = chain_of[node.id], chain_of[other.id]
            if own is not chain and linked(node.box, other.box):
                chain += own
                chain_of |= {member.id: chain for member in own}
    return [chain_of[node.id] for node in nodes if chain_of[node.id][0] is node]

"""Makes one stop of an icon, a picture or a mark and the words that belong to it."""

from collections.abc import Sequence

from ...schema.copying import replace
from ...schema.elements import SYMBOL_ROLES
from ...schema.geometry import Box
from ...schema.nodes import Node
from ...schema.roles import Doubt, Role, State
from ...schema.spatial_index import SpatialIndex
from ..reading_order import rows
from .paragraphs import with_words_of

WORDS = (Role.TEXT, Role.HEADING, Role.ITEM, Role.LINK)
MOST_LINES_ON_A_TILE = 3


def grouped(nodes: list[Node], groups: Sequence[Box]) -> list[Node]:
    """Besides the recognised `groups`, a picture that has only a few words on it is one."""
    free = {node.id: node for node in nodes}
    made, bands = [], SpatialIndex(nodes)
    for box in groups:
        inside = [node for node in bands.centred_in(box.grown(2, 2)) if node.id in free]
        symbols = [node for node in inside if node.role in SYMBOL_ROLES and node.box.share_in(box.grown(6, 6)) > 0.5]
        words = [node for node in inside if node.role in WORDS]
        # A mark that has found its words already needs no more.
        symbol = max(symbols, key=lambda node: node.box.area, default=None)
        if symbol and not symbol.lines and (words or not symbol.is_checkable):
            made.append(marked(symbol, words) if symbol.is_checkable else _group(symbol, words, box))
            for node in (symbol, *words):
                del free[node.id]
    for picture in [node for node in free.values() if node.role == Role.IMAGE]:
        on_it = [node for node in bands.centred_in(picture.box) if node is not picture and node.id in free]
        if 0 < len(on_it) <= MOST_LINES_ON_A_TILE and all(node.role in WORDS[:3] for node in on_it):
            made.append(_group(picture, on_it, picture.box))
            for node in (picture, *on_it):
                del free[node.id]
    return [*free.values(), *made]


def _in_order(words: list[Node]) -> list[Node]:
    return [word for row in rows(words) for word in row]


def _group(symbol: Node, words: list[Node], box: Box) -> Node:
    """The middle of a group can be a gap, so a click goes to its first words."""
    if not words:  # they are there, but cannot be read
        return Node(Role.GROUP, box, grip=symbol.box, doubts=frozenset({Doubt.TEXT}), parts=(symbol,))
    states = frozenset[State]().union(*(word.states & {State.SELECTED} for word in words))
    text = Node(Role.TEXT, Box.around(word.box for word in words), confidence=words[0].confidence)
    text = with_words_of(text, _in_order(words))
    group = Node(
        Role.GROUP, box, states=states, grip=text.lines[0].box, confidence=symbol.confidence, parts=(symbol, text)
    )
    return with_words_of(group, [text])


def marked(mark: Node, words: list[Node]) -> Node:
    """A check box, a radio button or a checkable menu item, with its words."""
    first = words[0]
    node = replace(
        with_words_of(mark, _in_order(words)), grip=mark.box, box=Box.around(part.box for part in (mark, *words))
    )
    if first.role == Role.MENUITEM:
        return replace(
            node, role=Role.MENUITEM, states=first.states | (mark.states & {State.CHECKED}) | {State.CHECKABLE}
        )
    return replace(node, states=mark.states | (first.states & {State.DISABLED}))


def with_end_marks(nodes: list[Node]) -> list[Node]:
    """A mark that ends a list's row is one control with that row's words. A form's label stays apart."""
    by_id = {node.id: node for node in nodes}
    for mark in (node for node in nodes if node.role in (Role.CHECKBOX, Role.RADIO)):
        words = by_id.get(mark.label or 0)
        if words and (
            words.role in (Role.ITEM, Role.GROUP) or (mark.role == Role.RADIO and not words.name.endswith(":"))
        ):
            by_id[mark.id] = replace(marked(mark, [by_id.pop(words.id)]), label=None)
    return list(by_id.values())

"""Makes one node of each widget and the words on it."""

import re
from itertools import combinations

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element
from ...schema.geometry import Box
from ...schema.nodes import MASK, Line, Node
from ...schema.repairs import Repair
from ...schema.roles import Doubt, Role, State
from ...schema.spatial_index import SpatialIndex
from ..reading_order import rows
from .slider_values import progress, slider

HOLDS_TEXT = {Role.BUTTON, Role.TAB, Role.COMBOBOX, Role.TEXTFIELD, Role.HEADER, Role.PROGRESS}
MASKED = re.compile(r"[*•●·∙⬤○◦★＊. ]+")
NAMING_CHARACTERS = frozenset("0123456789ABCDEFGHJKLMNPQRSTUWZ")  # no symbol looks like one of these
WIDEST_LEADING = 0.6  # of a line's height, between two lines of one name
_MARK_STATES = {State.CHECKED, State.MIXED, State.DISABLED}
STATES = {
    Role.CHECKBOX: _MARK_STATES,
    Role.RADIO: _MARK_STATES,
    Role.SWITCH: _MARK_STATES,
    Role.TAB: {State.SELECTED, State.DISABLED},
    Role.ITEM: {State.SELECTED, State.DISABLED},  # the second, in case it proves to be a menu item
    Role.MENUITEM: {State.SELECTED, State.DISABLED},
    Role.COMBOBOX: {State.DISABLED, State.FOCUSED, State.EDITABLE},
    Role.TEXTFIELD: {State.DISABLED, State.FOCUSED, State.PASSWORD, State.MULTILINE},
    Role.BUTTON: {State.DISABLED},
    Role.TEXT: {State.DISABLED},  # for the control that it names
    Role.SLIDER: {State.DISABLED},
    Role.LINK: {State.DISABLED},
}


def nodes_of(elements: list[Element]) -> list[Node]:
    widgets = [
        element
        for element in elements
        if element.role not in LINE_ROLES | {Role.THUMB, Role.SCROLLBAR, Role.GROUP, Role.PANEL}
    ]
    widgets.sort(key=lambda widget: widget.box.area)
    holders = SpatialIndex(widgets, HOLDS_TEXT)
    held: dict[int, list[Element]] = {id(widget): [] for widget in widgets}
    nodes = []
    for line in (element for element in elements if element.role in LINE_ROLES):
        holder = next((holder for holder in holders.touching(line.box) if _holds(holder, line.box)), None)
        if holder:
            held[id(holder)].append(line)
        elif line.text and not (line.doubts and len(line.text) == 1 and not line.text.isalnum()):  # a speck
            # Of plain lines, only a list's can be selected.
            if line.role == Role.TEXT and State.SELECTED in line.states and Repair.SELECTED_TEXT.is_on:
                line = replace(line, role=Role.ITEM)
            nodes.append(replace(_bare(line), name=line.text, lines=(_line([line]),)))
    thumbs = SpatialIndex(elements, [Role.THUMB])
    for widget, lines in zip(widgets, held.values(), strict=True):
        if widget.role == Role.SLIDER:
            nodes.append(slider(_bare(widget), [thumb.box for thumb in thumbs.touching(widget.box)]))
        elif widget.role == Role.PROGRESS:
            nodes.append(progress(_with_words(widget, lines), widget.fill))
        elif widget.role == Role.BUTTON and Repair.JOINED_BUTTONS.is_on and _are_apart(names := _without_specks(lines)):
            nodes += [_with_words(replace(widget, box=line.box.grown(4, 2)), [line]) for line in names]
        elif widget.role == Role.IMAGE:
            nodes.append(replace(_bare(widget), caption=widget.text))
        elif widget.role != Role.ICON or not holders.under(widget.box.centre):
            nodes.append(_with_words(widget, lines))
    return nodes


def _holds(widget: Element, line: Box) -> bool:
    if State.MULTILINE in widget.states:  # a large area's edges are found less exactly than its lines
        shared = line.overlap(widget.box)
        return shared.height > 0.6 * line.height and shared.width > min(line.height, 0.6 * line.width)
    return line.share_in(widget.box) > 0.6


def _without_specks(lines: list[Element]) -> list[Element]:
    """A patterned ground between the entries of a menu is found as lines too."""
    names = [line for line in lines if sum(map(str.isalpha, line.text)) > 2]
    return names if len(names) > 2 else lines


def _are_apart(lines: list[Element]) -> bool:
    """Buttons with hardly a border between them are found as one. Their names are too far apart to be one name."""
    boxes = [line.box for line in lines]
    if len(lines) < 2 or not all(len(line.text) > 2 and line.text[0].isupper() for line in lines):
        return False
    return not any(a.grown(0.4 * a.height, WIDEST_LEADING * a.height).touches(b) for a, b in combinations(boxes, 2))


def _bare(element: Element) -> Node:
    states = element.states & STATES.get(element.role, set())
    return Node(element.role, element.box, states=states, confidence=element.confidence, doubts=element.doubts)


def _with_words(widget: Element, words: list[Element]) -> Node:
    node = _bare(widget)
    if widget.role == Role.TEXTFIELD and State.MULTILINE not in node.states and _is_masked(widget, words):
        return masked(node, Box.around(word.box for word in words) if words else None)
    words = [word for word in words if word.text]
    if widget.role in (Role.BUTTON, Role.TAB, Role.HEADER) and any(len(word.text) > 1 for word in words):
        words = [word for word in words if not _may_be_a_symbol(word)]
    word_rows = rows(words)
    lines = tuple(map(_line, word_rows))
    node = replace(node, doubts=node.doubts | _doubts(words), states=node.states - {State.PASSWORD})
    # A field's faint words may be a hint, and a field that is wrongly called disabled cannot be edited.
    if words and widget.role != Role.TEXTFIELD and all(State.DISABLED in word.states for word in words):
        node = replace(node, states=node.states | ({State.DISABLED} & STATES.get(node.role, set())))
    text = " ".join(line.text for line in lines)
    if widget.role == Role.TAB and lines:
        node = replace(node, box=_around_title(node.box, lines[0].box))
    if widget.role in (Role.BUTTON, Role.TAB) and lines:  # its box may be wrong, but its words are surely on it
        node = replace(node, grip=lines[0].box)
    if widget.role not in (Role.TEXTFIELD, Role.COMBOBOX, Role.PROGRESS):
        return replace(node, name=text or widget.text, lines=lines)
    if words and all(State.PLACEHOLDER in word.states for word in words):
        return replace(node, name=text, placeholder=text)
    if State.MULTILINE in node.states or (len(lines) > 1 and node.role == Role.TEXTFIELD):
        # Its lines are stops of their own, or browsing would give only the first.
        children = tuple(Node(Role.TEXT, line.box, line.text, lines=(line,), doubts=_doubts(row))
                         for line, row in zip(lines, word_rows, strict=True))  # fmt: skip
        node = replace(node, states=node.states | {State.MULTILINE}, doubts=frozenset(), children=children)
        node = replace(node, box=Box.around(part.box for part in node.walk()))
    return replace(node, value="\n".join(line.text for line in lines), lines=lines)


def _may_be_a_symbol(word: Element) -> bool:
    """Beside a name, an arrow or a cross is read as one character. A digit or a capital is a part of the name."""
    is_plain_character = word.text in NAMING_CHARACTERS and not word.doubts
    return len(word.text) == 1 and not is_plain_character


def _line(words: list[Element]) -> Line:
    if len(words) == 1:
        return Line(words[0].text, words[0].box, words[0].places, words[0].unread_script)
    box = Box.around(word.box for word in words)
    places = [word.box.x - box.x + place for word in words for place in (*word.places, word.box.width + 2)]
    script = next((word.unread_script for word in words if word.unread_script), "")
    return Line(" ".join(word.text for word in words), box, tuple(places[:-1]), script)


def _around_title(tab: Box, title: Box) -> Box:
    """A flat tab's box can run on into the empty rest of its bar."""
    margin = max(0, title.x - tab.x) + 1.5 * title.height
    return Box.between(tab.x, tab.y, min(tab.right, title.right + margin), tab.bottom)


def _doubts(words: list[Element]) -> frozenset[Doubt]:
    return frozenset(doubt for word in words for doubt in word.doubts)


def _is_masked(field: Element, words: list[Element]) -> bool:
    return any(State.PASSWORD in part.states for part in [field, *words]) or any(
        MASKED.fullmatch(w.text) for w in words
    )


def masked(field: Node, contents: Box | None) -> Node:
    """A password field. It tells whether it is filled, but never with what, nor a count that would be a guess."""
    lines = (Line(MASK, contents),) if contents else ()
    return replace(
        field, states=field.states | {State.PASSWORD}, value=MASK * bool(lines), lines=lines, doubts=frozenset()
    )

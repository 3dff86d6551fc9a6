"""Makes one node of each widget and the words on it."""

import re
from itertools import combinations

from ..schema.bands import Bands
from ..schema.copying import replace
from ..schema.elements import LINE_ROLES, Element
from ..schema.geometry import Box
from ..schema.nodes import MASK, Line, Node
from .order import rows
from .values import progress, slider

HOLDS_TEXT = {"button", "tab", "combobox", "textfield", "header", "progress"}
MASKED = re.compile(r"[*•●·∙⬤○◦★＊. ]+")
_MARK_STATES = {"checked", "mixed", "disabled"}
STATES = {
    "checkbox": _MARK_STATES,
    "radio": _MARK_STATES,
    "switch": _MARK_STATES,
    "tab": {"selected", "disabled"},
    "item": {"selected", "disabled"},  # the second, in case it proves to be a menu item
    "menuitem": {"selected", "disabled"},
    "combobox": {"disabled", "focused", "editable"},
    "textfield": {"disabled", "focused", "password", "multiline"},
    "button": {"disabled"},
    "text": {"disabled"},  # for the control that it names
    "slider": {"disabled"},
    "link": {"disabled"},
}


def nodes_of(elements: list[Element]) -> list[Node]:
    widgets = [
        element for element in elements if element.role not in LINE_ROLES | {"thumb", "scrollbar", "group", "panel"}
    ]
    widgets.sort(key=lambda widget: widget.box.area)
    holders = Bands(widgets, HOLDS_TEXT)
    held: dict[int, list[Element]] = {id(widget): [] for widget in widgets}
    nodes = []
    for line in (element for element in elements if element.role in LINE_ROLES):
        holder = next((holder for holder in holders.touching(line.box) if _holds(holder, line.box)), None)
        if holder:
            held[id(holder)].append(line)
        elif line.text and not (line.doubts and len(line.text) == 1 and not line.text.isalnum()):  # a speck
            # Of plain lines, only a list's can be selected.
            line = replace(line, role="item") if line.role == "text" and "selected" in line.states else line
            nodes.append(replace(_bare(line), name=line.text, lines=(_line([line]),)))
    thumbs = Bands(elements, ["thumb"])
    for widget, lines in zip(widgets, held.values(), strict=True):
        if widget.role == "slider":
            nodes.append(slider(_bare(widget), [thumb.box for thumb in thumbs.touching(widget.box)]))
        elif widget.role == "progress":
            nodes.append(progress(_with_words(widget, lines), widget.fill))
        elif widget.role == "button" and _are_apart(names := _without_specks(lines)):
            nodes += [_with_words(replace(widget, box=line.box.grown(4, 2)), [line]) for line in names]
        elif widget.role == "image":
            nodes.append(replace(_bare(widget), caption=widget.text))
        elif widget.role != "icon" or not holders.under(widget.box.centre):
            nodes.append(_with_words(widget, lines))
    return nodes


def _holds(widget: Element, line: Box) -> bool:
    if "multiline" in widget.states:  # a large area's edges are found less exactly than its lines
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
    return not any(a.grown(0.4 * a.height, 0.25 * a.height).touches(b) for a, b in combinations(boxes, 2))


def _bare(element: Element) -> Node:
    states = element.states & STATES.get(element.role, set())
    return Node(element.role, element.box, states=states, confidence=element.confidence, doubts=element.doubts)


def _with_words(widget: Element, words: list[Element]) -> Node:
    node = _bare(widget)
    if widget.role == "textfield" and "multiline" not in node.states and _is_masked(widget, words):
        return masked(node, Box.around(word.box for word in words) if words else None)
    words = [word for word in words if word.text]
    if widget.role in ("button", "tab", "header") and any(len(word.text) > 1 for word in words):
        # Beside a name, an arrow or a cross is read as some one character.
        words = [word for word in words if len(word.text) > 1]
    word_rows = rows(words)
    lines = tuple(map(_line, word_rows))
    node = replace(node, doubts=node.doubts | _doubts(words), states=node.states - {"password"})
    # A field's faint words may be a hint, and a field that is wrongly called disabled cannot be edited.
    if words and widget.role != "textfield" and all("disabled" in word.states for word in words):
        node = replace(node, states=node.states | ({"disabled"} & STATES.get(node.role, set())))
    text = " ".join(line.text for line in lines)
    if widget.role == "tab" and lines:
        node = replace(node, box=_around_title(node.box, lines[0].box))
    if widget.role in ("button", "tab") and lines:  # its box may be wrong, but its words are surely on it
        node = replace(node, grip=lines[0].box)
    if widget.role not in ("textfield", "combobox", "progress"):
        return replace(node, name=text or widget.text, lines=lines)
    if words and all("placeholder" in word.states for word in words):
        return replace(node, name=text, placeholder=text)
    if "multiline" in node.states or (len(lines) > 1 and node.role == "textfield"):
        # Its lines are stops of their own, or browsing would give only the first.
        children = tuple(Node("text", line.box, line.text, lines=(line,), doubts=_doubts(row))
                         for line, row in zip(lines, word_rows, strict=True))  # fmt: skip
        node = replace(node, states=node.states | {"multiline"}, doubts=frozenset(), children=children)
        node = replace(node, box=Box.around(part.box for part in node.walk()))
    return replace(node, value="\n".join(line.text for line in lines), lines=lines)


def _line(words: list[Element]) -> Line:
    if len(words) == 1:
        return Line(words[0].text, words[0].box, words[0].places)
    box = Box.around(word.box for word in words)
    places = [word.box.x - box.x + place for word in words for place in (*word.places, word.box.width + 2)]
    return Line(" ".join(word.text for word in words), box, tuple(places[:-1]))


def _around_title(tab: Box, title: Box) -> Box:
    """A flat tab's box can run on into the empty rest of its bar."""
    margin = max(0, title.x - tab.x) + 1.5 * title.height
    return Box.between(tab.x, tab.y, min(tab.right, title.right + margin), tab.bottom)


def _doubts(words: list[Element]) -> frozenset[str]:
    return frozenset(doubt for word in words for doubt in word.doubts)


def _is_masked(field: Element, words: list[Element]) -> bool:
    return any("password" in part.states for part in [field, *words]) or any(MASKED.fullmatch(w.text) for w in words)


def masked(field: Node, contents: Box | None) -> Node:
    """A password field. It tells whether it is filled, but never with what, nor a count that would be a guess."""
    lines = (Line(MASK, contents),) if contents else ()
    return replace(field, states=field.states | {"password"}, value=MASK * bool(lines), lines=lines, doubts=frozenset())

"""Turns the caret and the selection that are seen in a field into places in its text."""

from bisect import bisect
from itertools import accumulate, pairwise
from statistics import median

from ...schema.copying import replace
from ...schema.geometry import Box
from ...schema.nodes import Line, Node
from ...schema.roles import Role, State
from ...schema.scripts import is_right_to_left
from ...schema.text_cursors import TextCursor

SPACE = 0.24  # of a line's height, unless all characters are equally wide


def takes_text(node: Node | None) -> bool:
    is_field = node is not None and (node.role == Role.TEXTFIELD or State.EDITABLE in node.states)
    return node is not None and is_field and State.DISABLED not in node.states


def field_of(scope: Node, text_cursor: TextCursor) -> Node | None:
    point = (text_cursor.caret or text_cursor.selection[0]).centre
    fields = [node for node in scope.walk() if takes_text(node) and node.box.contains(point)]
    return min(fields, key=lambda field: field.box.area, default=None)


def edited(field: Node, text_cursor: TextCursor, earlier: Node | None) -> Node:
    """The field with its caret and selection, and the blank lines and last spaces that only those reveal."""
    if State.PASSWORD in field.states or is_right_to_left(field.value):  # its characters' places are not known
        return field
    lines = list(field.lines)
    if State.MULTILINE in field.states:
        lines = _with_blank_lines(lines, text_cursor.caret, field.box)
    elif not lines:
        return replace(field, caret=0)
    caret = None
    if text_cursor.caret:
        row = _row(lines, text_cursor.caret)
        x = text_cursor.caret.x if text_cursor.is_block else text_cursor.caret.x + text_cursor.caret.width / 2
        lines[row] = _spaced_up_to(lines[row], x, text_cursor.caret.width if text_cursor.is_block else 0)
        caret = _offset(lines, row, x)
    selection = None
    if text_cursor.selection and lines:
        first, last = (pick(text_cursor.selection, key=lambda box: (box.centre[1] // 4, box.x)) for pick in (min, max))
        selection = _offset(lines, _row(lines, first), first.x), _offset(lines, _row(lines, last), last.right)
    if selection and caret == selection[1] + 1:  # with the end of its line
        selection = selection[0], selection[1] + 1
    if selection and selection[0] >= selection[1]:
        selection = None
    if selection and caret not in selection:  # many toolkits hide the caret then; it is at the end that moved
        anchors = earlier and (earlier.selection or (earlier.caret,))
        caret = selection[0] if anchors and selection[1] in anchors and selection[0] not in anchors else selection[1]
    value = "\n".join(line.text for line in lines)
    # A screen reader would speak each change of doubt between two letters.
    doubts = earlier.doubts if earlier and earlier.caret is not None else field.doubts
    return replace(field, lines=tuple(lines), value=value, caret=caret, selection=selection, doubts=doubts)


def _row(lines: list[Line], box: Box) -> int:
    return min(range(len(lines)), key=lambda row: abs(lines[row].box.centre[1] - box.centre[1]))


def _offset(lines: list[Line], row: int, x: float) -> int:
    return [0, *accumulate(len(line.text) + 1 for line in lines)][row] + bisect(lines[row].points, x)


def _with_blank_lines(lines: list[Line], caret: Box | None, field: Box) -> list[Line]:
    left = min((line.box.x for line in lines), default=field.x)
    if caret and not any(line.box.level_with(caret) for line in lines):
        lines = sorted([*lines, Line("", Box(left, caret.y, 0, caret.height))], key=lambda line: line.box.y)
    steps = [below.box.centre[1] - above.box.centre[1] for above, below in pairwise(lines)]
    height = median(line.box.height for line in lines) if lines else 0
    pitch = median([step for step in steps if 0.6 * height < step < 1.6 * height] or [1.1 * height])
    whole = lines[:1]
    for step, (above, below) in zip(steps, pairwise(lines), strict=True):
        count = round(step / pitch)
        tops = [above.box.y + step * index // count for index in range(1, count)]
        whole += [*(Line("", Box(left, top, 0, above.box.height)) for top in tops), below]
    return whole


def _spaced_up_to(line: Line, x: float, cell: int) -> Line:
    """`cell` is the width of every character, where that is known."""
    points, box = line.points, line.box
    if not points:
        return line
    steps = [b - a for a, b in pairwise(points)]
    if not cell and steps and (points[-1] - points[0]) / len(steps) > 0.44 * box.height:
        cell = round(median(steps)) if max(steps) - min(steps) < 0.3 * box.height else 0
    space = cell or SPACE * box.height
    count = int((x - box.right) / space + 0.3)
    if count < 1 or x - points[-1] < space:
        return line
    places = [
        round(point - box.x) for point in (*points, *(x - space * (index - 0.5) for index in range(count, 0, -1)))
    ]
    return Line(line.text + " " * count, Box.between(box.x, box.y, x, box.bottom), tuple(places))


def with_node(root: Node, node: Node) -> Node:
    """The tree with another form of one of its nodes."""
    if root.id == node.id:
        return node
    children = tuple(
        with_node(child, node) if child.children or child.id == node.id else child for child in root.children
    )
    is_same = all(new is old for new, old in zip(children, root.children, strict=True))
    return root if is_same else replace(root, children=children)

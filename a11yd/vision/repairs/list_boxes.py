"""Far from its highlighted row or its header, a plain list looks like a text area. This puts that right."""

from itertools import pairwise
from statistics import median, mode

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from ..colours import grey_of, middle
from ..pixel_diff import merged

LEAST_HIGHLIGHT = 30  # of 255; an editor marks its current line more faintly
MOST_WORDS = 6  # in a row; with more it is prose
ROW = 30  # pixels; a highlight of up to this height parts a list in two


def joined(pixels: Pixels, elements: list[Element]) -> list[Element]:
    """One text area for the pieces of a list, so that a patch can leave it alone as the highlight moves."""
    pieces = _misread(pixels, elements)
    if all(State.MAY_BE_A_LIST in piece.states for piece in pieces):
        return elements
    rows = [
        sign for sign in _signs(elements, (Role.ITEM, Role.TEXT)) if any(_abuts(sign, piece.box) for piece in pieces)
    ]
    hulls = merged([box.grown(0, ROW / 2) for box in (*rows, *(piece.box for piece in pieces))])
    states = frozenset({State.MULTILINE, State.MAY_BE_A_LIST})
    others = [element for element in elements if element not in pieces]
    return others + [Element(Role.TEXTFIELD, hull.grown(0, -ROW / 2), states) for hull in hulls]


def as_lists(pixels: Pixels, elements: list[Element]) -> list[Element]:
    for area in _misread(pixels, elements):
        elements = [
            replace(element, role=Role.ITEM)
            if element.role == Role.TEXT and area.box.contains(element.box.centre)
            else element
            for element in elements
            if element is not area
        ]
    return elements


def _signs(elements: list[Element], roles: tuple[str, ...]) -> list[Box]:
    return [e.box for e in elements if e.role in roles and (e.role == Role.HEADER or State.SELECTED in e.states)]


def _abuts(row: Box, area: Box) -> bool:
    return abs(row.x - area.x) < row.height and area.grown(0, row.height / 2).touches(row)


def _misread(pixels: Pixels, elements: list[Element]) -> list[Element]:
    signs = _signs(elements, (Role.HEADER, Role.ITEM, Role.TEXT))
    areas = [element for element in elements if element.role == Role.TEXTFIELD and State.MULTILINE in element.states]

    def is_a_list(area: Box) -> bool:
        lines = [line for line in elements if line.role in LINE_ROLES and area.contains(line.box.centre)]
        if lines and median(line.text.count(" ") + 1 for line in lines) > MOST_WORDS:
            return False
        ends = (line for line in elements if line.role in (Role.TEXT, Role.ITEM) and _abuts(line.box, area))
        usual = median(line.shade for line in lines) if lines else 0
        rows = SpatialIndex(line for line in lines if line.shade == usual)
        return (
            any(_abuts(sign, area) for sign in signs)
            or _has_a_band(pixels, area, lines)
            or any(line.shade != usual and _ends_the_rows(pixels, line, _column_of(line, rows)) for line in ends)
        )

    return [area for area in areas if is_a_list(area.box)]


def _has_a_band(pixels: Pixels, area: Box, lines: list[Element]) -> bool:
    """One row with a ground of its own, from side to side."""
    usual = median(line.shade for line in lines) if len(lines) > 3 else None
    odd = [line for line in lines if usual is not None and abs(line.shade - usual) > LEAST_HIGHLIGHT]
    ends = [(line, pixels[Box(area.right - 8, line.box.y, 4, line.box.height).slices]) for line in odd]
    return (
        len(odd) <= 2
        and sum(bool(end.size) and abs(int(middle(grey_of(end).ravel())) - line.shade) < 4 for line, end in ends) == 1
    )


def _column_of(line: Element, rows: SpatialIndex[Element]) -> list[Element]:
    """The rows near a line, if they share a ground that is not its own."""
    box = line.box
    others = [row for row in rows.touching(box.grown(0, 3 * box.height)) if abs(row.box.x - box.x) < 5]
    others = [row for row in others if row is not line]
    is_alone = len({row.shade for row in others}) == 1 and abs(line.shade - others[0].shade) > LEAST_HIGHLIGHT
    return others if is_alone else []


def _ends_the_rows(pixels: Pixels, line: Element, rows: list[Element]) -> bool:
    """Unlike a label next to them, it is in step with them, and its ground is the size of a row."""
    middles = sorted(row.box.centre[1] for row in (line, *rows))
    pitches = [below - above for above, below in pairwise(middles)]
    if len(rows) < 2 or max(pitches) - min(pitches) > 3 or line.box.centre[1] not in (middles[0], middles[-1]):
        return False
    x, y = min(max(line.box.right, rows[0].box.right) + 2, pixels.shape[1] - 1), line.box.centre[1]
    height = _run(pixels[y:, x], line.shade) + _run(pixels[y::-1, x], line.shade) - 1
    own, other = (_run(pixels[row.box.centre[1], x:], row.shade) for row in (line, rows[0]))
    return abs(height - median(pitches)) <= 3 and abs(own - other) <= 4


def _run(strip: Pixels, shade: int) -> int:
    """How many pixels at its start have that shade."""
    differs = abs(grey_of(strip[None].copy())[0].astype(int) - shade) >= 4
    return int(differs.argmax()) if differs.any() else len(strip)


def with_highlights(pixels: Pixels, elements: list[Element]) -> list[Element]:
    """The one row of a list that has another ground than all the rest is selected, even if the detector missed that."""
    items = SpatialIndex(elements, [Role.ITEM])

    def is_highlighted(line: Element) -> bool:
        rows = _column_of(line, items)
        return (line.role == Role.ITEM and len(rows) > 2) or _ends_the_rows(pixels, line, rows)

    usual = mode([element.shade for element in elements if element.role == Role.ITEM] or [0])
    return [
        replace(element, role=Role.ITEM, states=element.states | {State.SELECTED})
        if element.role in (Role.ITEM, Role.TEXT) and element.shade != usual and is_highlighted(element)
        else element
        for element in elements
    ]

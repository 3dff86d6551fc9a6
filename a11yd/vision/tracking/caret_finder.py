"""Finds the caret and the selection in a field."""

from collections.abc import Callable
from statistics import median

import cv2
import numpy as np

from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from ...schema.text_cursors import TextCursor
from ..colours import difference, distances, grey_of, ground_of, middle
from .caret_shapes import CaretShapes

USUAL_LINE = 16
MARGIN = 3  # pixels beside a field, since a caret at its start may lie outside its box
MATCHED = 7  # columns beside a caret, by which its place in the earlier text is found
SERIF = 2
SAME_INK = 20
OTHER_INK = 90  # of 255; a selection changes a pixel by less
NOT_IN_TEXT = {
    Role.BUTTON,
    Role.CHECKBOX,
    Role.RADIO,
    Role.SWITCH,
    Role.TAB,
    Role.COMBOBOX,
    Role.SLIDER,
    Role.HEADER,
    Role.IMAGE,
}


def places_to_type(elements: list[Element], whole: Box, changed: list[Box]) -> list[Element]:
    """The fields that have changed, and for other changes the pane around them, if it could be a terminal."""
    fields = [element for element in elements if element.role == Role.TEXTFIELD or State.EDITABLE in element.states]
    panes = sorted(
        [whole, *(element.box for element in elements if element.role == Role.PANEL)], key=lambda box: box.area
    )
    places = {field.box: field for field in fields if any(map(field.box.touches, changed))}
    for region in changed:
        if not any(region.share_in(box) > 0.9 for box in places):
            pane = next(box for box in panes if region.share_in(box) > 0.9)
            if could_be_text_area(elements, pane):
                places.setdefault(pane, Element(Role.PANEL, pane))
    return list(places.values())


def text_cursor_in(
    pixels: Pixels, place: Element, elements: list[Element], is_live: Callable[[Box, float], bool]
) -> TextCursor | None:
    """A thin bar could also be a rule, so it counts only if it `is_live`. A bare pane needs a block."""
    area = place.box.grown(MARGIN, 0).overlap(Box.of(pixels.shape))
    lines = [line.box.moved(-area.x, -area.y) for line in elements if _is_line_in(line, place.box)]
    is_field = place.role != Role.PANEL
    if min(area[2:]) < 8 or not (lines or is_field):
        return None
    height = median(line.height for line in lines) if lines else min(USUAL_LINE, 0.6 * area.height)
    shapes = CaretShapes(grey_of(pixels[area.slices]), height)
    patches = shapes.patches()
    blocks = [box for box, shade in patches.items() if shapes.is_block(box, shade)]
    fills = [shade for box, shade in patches.items() if box not in blocks and any(map(box.touches, lines))]
    selection = shapes.selection(fills[0], lines) if fills and is_field else []
    bars = [bar for bar in shapes.bars(patches) if is_live(bar.moved(area.x, area.y), height)] if is_field else []
    is_block = len(blocks) == 1 and (not bars or State.MULTILINE in place.states)
    caret = blocks[0] if is_block else max(bars, key=lambda bar: bar.height, default=None)
    if not (caret or selection):
        return None
    moved = tuple(box.moved(area.x, area.y) for box in selection)
    return TextCursor(place.box, caret and caret.moved(area.x, area.y), is_block, moved)


def covered(pixels: Pixels, earlier: Pixels, text_cursor: TextCursor) -> Pixels:
    """What is under the caret. `earlier` is the last picture, which has none."""
    caret = text_cursor.caret
    assert caret
    if text_cursor.is_block:  # it swaps the colours of the ink and the ground
        cell = pixels[caret.slices]
        ground, ink = (middle(part.reshape(-1, 3).T) for part in (pixels[text_cursor.area.slices][::4, ::4], cell))
        return np.asarray((ground.astype(np.int16) + ink - cell).clip(0, 255), np.uint8)
    rows, half = caret.slices[0], caret.x + caret.width // 2
    now, before = pixels[rows], earlier[rows]
    left = _under(now[:, ::-1], before[:, ::-1], now.shape[1] - half, now.shape[1] - caret.x)[:, ::-1]
    guess, cell = np.hstack([left, _under(now, before, half, caret.right)]), pixels[caret.slices]
    # Beside the stem and between its serifs, the text itself can be seen.
    is_hidden = np.tile((distances(cell, cell[0, caret.width // 2]) < SAME_INK).mean(axis=0) > 0.8, (caret.height, 1))
    is_hidden[:SERIF] = is_hidden[-SERIF:] = True
    return np.where(is_hidden[..., None], guess, cell)


def _under(now: Pixels, before: Pixels, start: int, end: int) -> Pixels:
    """Columns that a bar hides. The text after them has only shifted, so they are where it was before."""
    beside = now[:, end : end + MATCHED]
    if not beside.size or start == end:
        return before[:, start:end]
    plain = np.broadcast_to(middle(beside.reshape(-1, 3).T), now[:, start:end].shape)
    places = [end]
    if distances(beside, middle(beside.reshape(-1, 3).T)).max() > OTHER_INK:
        misfits = cv2.matchTemplate(before[:, end - start :], beside, cv2.TM_SQDIFF)
        places.append(int(misfits.argmin()) + end - start)
    for place in places:
        if difference(before[:, place : place + MATCHED][:, : beside.shape[1]], beside).max() <= OTHER_INK:
            return before[:, place - (end - start) : place]
    return plain


def unselect(pixels: Pixels, text_cursor: TextCursor) -> None:
    """Gives selected text the colours of plain text, since a letter at a selection's edge is easily lost."""
    ground = ground_of(pixels[text_cursor.area.grown(-MARGIN, -MARGIN).slices]).astype(np.float32)
    ink = np.full(3, 0 if ground.mean() > 110 else 255, np.float32)
    for box in text_cursor.selection:
        crop = pixels[box.grown(2, box.height / 4).overlap(text_cursor.area).slices]
        away = distances(crop, middle(pixels[box.slices].reshape(-1, 3).T))
        rows = np.flatnonzero((away < SAME_INK).mean(axis=1) > 0.2)
        columns = np.flatnonzero((away[rows] < SAME_INK).any(axis=0))
        if len(columns):
            band = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            crop[band] = ground + away[band][..., None] / max(OTHER_INK, away[band].max()) * (ink - ground)


def could_be_text_area(elements: list[Element], area: Box) -> bool:
    """A small control may be a block caret or a symbol, misread."""
    widgets = (element.box for element in elements if element.role in NOT_IN_TEXT)
    return not any(box.width > 24 and area.contains(box.centre) for box in widgets)


def as_text_area(elements: list[Element], area: Box) -> list[Element]:
    """A pane that has shown a caret is one field, whatever the detector took it for."""
    lines = SpatialIndex(elements, LINE_ROLES).centred_in(area)
    outside = [element for element in elements if not area.contains(element.box.centre) or element.box.area > area.area]
    return [*outside, *lines, Element(Role.TEXTFIELD, area, frozenset({State.MULTILINE}))]


def _is_line_in(element: Element, area: Box) -> bool:
    return element.role in LINE_ROLES and area.contains(element.box.centre)

"""Mends what the detector, which sees about 300 pixels at a time, gets wrong about larger things."""

import numpy as np

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box, Point
from ...schema.roles import Role, State
from ..colours import contrasts
from ..detection.edges import LEAST_INK, inked

LARGEST_ICON = 45
TALLEST_LINE_FIELD = 60


def whole_pictures(elements: list[Element], zoom: float) -> list[Element]:
    """Pieces of a picture overlap, where pictures side by side do not."""
    pictures: list[Element] = []
    others = []
    for element in sorted(elements, key=lambda element: -element.box.area):
        if element.role == Role.ICON and max(element.box[2:]) > LARGEST_ICON * zoom:
            element = replace(element, role=Role.IMAGE)
        if element.role != Role.IMAGE:
            others.append(element)
            continue
        for piece in [piece for piece in pictures if piece.box.shared_with(element.box) > 0.15]:
            pictures.remove(piece)
            element = replace(piece, box=Box.around([piece.box, element.box]))
        pictures.append(element)
    return others + pictures


def whole_scrollbars(elements: list[Element], window: Box) -> list[Element]:
    """What runs down the whole right edge of a window is no slider."""

    def is_scrollbar(box: Box) -> bool:
        return box.right > window.right - 5 and box.height > 0.8 * window.height and box.height > 6 * box.width

    return [Element(Role.SCROLLBAR, e.box) if e.role == Role.SLIDER and is_scrollbar(e.box) else e for e in elements]


def whole_lines(pixels: Pixels, elements: list[Element]) -> list[Element]:
    """Lines that overlap in a row would both be read there. They are parted at a gap between them, or else joined."""
    lines: list[Element] = []
    reaching: list[int] = []  # the lines that reach as far as the one in hand
    for line in sorted((element for element in elements if element.role in LINE_ROLES), key=lambda line: line.box.x):
        box = line.box
        reaching = [index for index in reaching if lines[index].box.right > box.x + 1]
        index = next((i for i in reaching if box.touches(lines[i].box) and _in_one_row(lines[i].box, box)), None)
        reaching += [len(lines)] if index is None else []
        if index is None:
            lines.append(line)
            continue
        before = lines[index].box
        if before.right - box.x > 1.5 * box.height or before.right >= box.right:
            lines[index] = replace(lines[index], box=Box.around([before, box]))
        else:
            shared = Box.between(box.x, box.y, before.right, box.bottom)
            ink = np.ptp(pixels[shared.slices].max(axis=2), axis=0).astype(float)
            cut = max(before.x + 2, box.x + int(np.convolve(ink, np.ones(3))[1:-1].argmin()))
            lines[index] = replace(lines[index], box=Box.between(before.x, before.y, cut, before.bottom))
            reaching.append(len(lines))
            lines.append(replace(line, box=Box.between(cut, box.y, box.right, box.bottom)))
    return [element for element in elements if element.role not in LINE_ROLES] + lines


def _in_one_row(a: Box, b: Box) -> bool:
    return abs(a.y - b.y) + abs(a.bottom - b.bottom) < min(a.height, b.height) / 2


def whole_fields(pixels: Pixels, elements: list[Element], frames: list[Box]) -> list[Element]:
    """The middle of an empty field looks like any blank space, but the field fills a frame of its own."""
    fields = [element for element in elements if element.role == Role.TEXTFIELD]
    others = [element for element in elements if element.role != Role.TEXTFIELD]
    widgets = [
        element.box.centre for element in others if element.role not in LINE_ROLES | {Role.SCROLLBAR, Role.THUMB}
    ]
    lines = [element.box.centre for element in others if element.role in LINE_ROLES]
    mended: dict[Box, Element] = {}
    for field in sorted(fields, key=lambda field: field.confidence):
        frame = _own_frame(field, frames, widgets, lines)
        box = frame or field.box
        is_blank_area = (
            box.height > TALLEST_LINE_FIELD and State.MULTILINE in field.states and not any(map(box.contains, lines))
        )
        if not is_blank_area or (frame and _stands_out(pixels, frame)):
            mended[box] = replace(field, box=box)
    return others + list(mended.values())


def _own_frame(field: Element, frames: list[Box], widgets: list[Point], lines: list[Point]) -> Box | None:
    box = field.box
    around = [frame for frame in frames if box.share_in(frame) > 0.8 and 5 * box.area > frame.area]
    frame = min(around, key=lambda frame: frame.area, default=None)
    if frame is None or any(map(frame.contains, widgets)):
        return None
    if State.MULTILINE not in field.states and (frame.height > box.height + 6 or frame.iou(box) > 0.7):
        return None
    # Words above or below the field, such as its label, show that the frame is a larger one.
    return frame if all(box.y <= y < box.bottom for x, y in lines if frame.contains((x, y))) else None


def _stands_out(pixels: Pixels, frame: Box) -> bool:
    """An empty pane has the window's own shade, and a text area has another."""
    above = pixels[: frame.y : 4, ::4]
    return not above.size or bool(abs(np.median(above) - np.median(pixels[frame.slices][::8, ::8])) > 3)


def hugging(pixels: Pixels, button: Element, words: list[Box]) -> Element:
    """A button that has no frame, and a picture above its words, is no larger than the two."""
    inner = button.box.grown(-1, -1)
    ink = inked(pixels, inner) if inner.height >= 18 else inner
    if ink.share_in(inner) < 1 or ink.height < 18:
        return button
    rows = contrasts(pixels[button.box.slices]).max(axis=1)[ink.y - button.box.y : ink.bottom - button.box.y]
    gaps = np.flatnonzero(rows <= 2 * LEAST_INK)
    is_stacked = bool(((gaps > 0.45 * ink.height) & (gaps < 0.85 * ink.height)).any())
    return replace(button, box=Box.around([ink, *words])) if is_stacked else button

"""Mends what the detector, which sees about 300 pixels at a time, gets wrong about larger things."""

from dataclasses import replace

import numpy as np

from ..schema.elements import LINE_ROLES, Element, Pixels
from ..schema.geometry import Box, Point
from .edges import LEAST_INK, contrasts, inked

LARGEST_ICON = 45
TALLEST_LINE_FIELD = 60


def whole_pictures(elements: list[Element], zoom: float) -> list[Element]:
    """Pieces of a picture overlap, where pictures side by side do not."""
    pictures: list[Element] = []
    others = []
    for element in sorted(elements, key=lambda element: -element.box.area):
        if element.role == "icon" and max(element.box[2:]) > LARGEST_ICON * zoom:
            element = replace(element, role="image")
        if element.role != "image":
            others.append(element)
            continue
        for piece in [piece for piece in pictures if piece.box.shared_with(element.box) > 0.15]:
            pictures.remove(piece)
            element = replace(piece, box=Box.around([piece.box, element.box]))
        pictures.append(element)
    return others + pictures


def whole_fields(pixels: Pixels, elements: list[Element], frames: list[Box]) -> list[Element]:
    """The middle of an empty field looks like any blank space, but the field fills a frame of its own."""
    fields = [element for element in elements if element.role == "textfield"]
    others = [element for element in elements if element.role != "textfield"]
    widgets = [element.box.centre for element in others if element.role not in LINE_ROLES | {"scrollbar", "thumb"}]
    lines = [element.box.centre for element in others if element.role in LINE_ROLES]
    mended: dict[Box, Element] = {}
    for field in sorted(fields, key=lambda field: field.confidence):
        frame = _own_frame(field, frames, widgets, lines)
        box = frame or field.box
        is_blank_area = (
            box.height > TALLEST_LINE_FIELD and "multiline" in field.states and not any(map(box.contains, lines))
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
    if "multiline" not in field.states and (frame.height > box.height + 6 or frame.iou(box) > 0.7):
        return None
    # Words above or below the field, such as its label, show that the frame is a larger one.
    return frame if all(box.y <= y < box.bottom for x, y in lines if frame.contains((x, y))) else None


def _stands_out(pixels: Pixels, frame: Box) -> bool:
    """An empty pane has the window's own shade, and a text area has another."""
    above = pixels[: frame.y : 4, ::4]
    return not above.size or abs(np.median(above) - np.median(pixels[frame.slices][::8, ::8])) > 3


def without_cutters(elements: list[Element]) -> list[Element]:
    """No real control ends in the middle of a line of text."""
    lines = [element.box for element in elements if element.role in LINE_ROLES]

    def cuts(widget: Element) -> bool:
        box = widget.box
        rows = (line for line in lines if box.y < line.centre[1] < box.bottom)
        return any(
            line.x + 2 * line.height < side < line.right - 2 * line.height
            for line in rows
            for side in (box.x, box.right)
        )

    suspects = {"button", "textfield", "tab"}
    return [
        element
        for element in elements
        if element.role not in suspects
        or element.confidence > 0.9
        or "multiline" in element.states
        or not cuts(element)
    ]


def without_specks(elements: list[Element]) -> list[Element]:
    """On a picture, a nameless and wordless button or icon is more likely a part of the picture."""
    pictures = [element.box for element in elements if element.role == "image"]
    words = [element.box.centre for element in elements if element.role in LINE_ROLES and element.text]

    def is_speck(element: Element) -> bool:
        is_bare = element.role != "image" and not element.text and not any(map(element.box.contains, words))
        is_doubtful = element.role == "icon" or element.confidence < 0.9
        return is_bare and is_doubtful and any(element.box.share_in(picture) > 0.8 for picture in pictures)

    return [element for element in elements if not is_speck(element)]


def hugging(pixels: Pixels, button: Element, lines: list[Element]) -> Element:
    """A button that has no frame, and a picture above its words, is no larger than the two."""
    inner = button.box.grown(-1, -1)
    ink = inked(pixels, inner)
    if ink.share_in(inner) < 1 or ink.height < 18:
        return button
    words = [line.box for line in lines if button.box.contains(line.box.centre)]
    rows = contrasts(pixels[button.box.slices]).max(axis=1)[ink.y - button.box.y : ink.bottom - button.box.y]
    gaps = np.flatnonzero(rows <= 2 * LEAST_INK)
    is_stacked = bool(((gaps > 0.45 * ink.height) & (gaps < 0.85 * ink.height)).any())
    return replace(button, box=Box.around([ink, *words])) if is_stacked else button

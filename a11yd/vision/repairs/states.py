"""States and values that are plainer from measuring pixels than from the detector's narrow view."""

import math

import cv2
import numpy as np

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, TOGGLE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from ..colours import contrasts

FAINT = 0.67  # of the contrast of the window's ordinary text
CLEAR = 0.8  # the same, of a label whose mark is only drawn in a soft colour
LEAST_CHANCE = 0.002
FAINT_WHEN_EMPTY = {Role.TEXTFIELD, Role.COMBOBOX}
FAINT_WHEN_OFF = {Role.SLIDER, *TOGGLE_ROLES}
LEAST_FILL_STEP = 20
LEAST_FRAME = 12


def strength_of(pixels: Pixels, element: Element) -> int:
    if element.role in LINE_ROLES:
        return _strength(pixels, element.box)
    inset = min(element.box[2:]) / 8
    return _strength(pixels, element.box.grown(-inset, -inset)) if element.disabled_chance >= LEAST_CHANCE else 0


def with_faint_disabled(elements: list[Element]) -> list[Element]:
    """The detector cannot compare with the rest of the window. The less it suspects, the fainter a thing must be."""
    lines = [line for line in elements if line.role in LINE_ROLES]
    usual = float(np.percentile([line.strength for line in lines], 80)) if lines else 0

    hints = [line.box.centre for line in lines if State.PLACEHOLDER in line.states]

    places = SpatialIndex(lines)

    def labels_of(mark: Box) -> list[Element]:
        return places.touching(Box(mark.right, mark.centre[1], mark.height, 1))

    def is_disabled(element: Element) -> bool:
        box, chance = element.box, element.disabled_chance
        if chance < LEAST_CHANCE:
            return False
        if element.role in FAINT_WHEN_EMPTY:
            return chance > 0.12 and not any(map(box.contains, hints))
        if element.role in FAINT_WHEN_OFF and State.CHECKED not in element.states:
            return False
        if element.role in TOGGLE_ROLES and any(line.strength > CLEAR * usual for line in labels_of(box)):
            return False
        return LEAST_FRAME < element.strength < usual * (FAINT + 0.025 * math.log(chance))

    return [
        replace(element, states=element.states | {State.DISABLED}) if is_disabled(element) else element
        for element in elements
    ]


def _strength(pixels: Pixels, box: Box) -> int:
    crop = pixels[box.slices]
    return int(contrasts(crop).max()) if crop.size else 0


def with_true_toggles(pixels: Pixels, elements: list[Element]) -> list[Element]:
    """A dash in a box means partly checked. A bare triangle opens a branch, and a switch of one colour is a swatch."""

    def settled(mark: Element) -> Element:
        if mark.role == Role.SWITCH:
            is_swatch = _strength(pixels, mark.box.grown(-mark.box.width / 6, -mark.box.height / 4)) < LEAST_FRAME / 2
            return Element(Role.BUTTON, mark.box, confidence=mark.confidence) if is_swatch else mark
        if _is_triangle(pixels[mark.box.grown(1, 1).slices]):
            return Element(Role.ICON, mark.box, confidence=mark.confidence)
        if _is_dash(pixels[mark.box.grown(-mark.box.width / 6, -mark.box.height / 4).slices]):
            return replace(mark, states=mark.states - {State.CHECKED} | {State.MIXED}, doubts=frozenset())
        return mark

    return [settled(element) if element.role in TOGGLE_ROLES else element for element in elements]


def _is_dash(inside: Pixels) -> bool:
    if min(inside.shape[:2]) < 5:
        return False
    ground = np.median(np.concatenate([inside[0], inside[-1]]), axis=0)
    ink = np.abs(inside - ground).max(axis=2)
    rows = np.flatnonzero((ink > ink.max() / 2).mean(axis=1) > 0.45)
    if ink.max() < LEAST_FRAME or not 0 < len(rows) <= len(ink) / 2 or rows[0] == 0 or rows[-1] == len(ink) - 1:
        return False
    rest = np.delete(ink, slice(rows[0], rows[-1] + 1), axis=0)
    return bool(rows[-1] - rows[0] < len(rows) and (rest > ink.max() / 2).mean() < 0.08)


def _is_triangle(crop: Pixels) -> bool:
    ink = contrasts(crop)
    outlines = cv2.findContours((ink > LEAST_FRAME).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not outlines:
        return False
    outline = max(outlines, key=cv2.contourArea)
    area = cv2.contourArea(outline)
    return area > 12 and area > 0.8 * cv2.minEnclosingTriangle(outline)[0]


def fill_of(pixels: Pixels, bar: Box) -> float | None:
    """Where a progress bar changes colour. One of a single colour may be empty or full, which cannot be told."""
    crop = pixels[bar.slices] if bar.width >= bar.height else pixels[bar.slices][::-1].swapaxes(0, 1)
    height, length = crop.shape[:2]
    if length < 12:
        return None
    best_step, best_end = 0.0, 0
    for row in crop[[height // 4, height // 2, 3 * height // 4], 2:-2].astype(float):
        before = row.cumsum(axis=0)[:-1]
        counts = np.arange(1, len(row))[:, None]
        steps = np.abs(before / counts - (row.sum(axis=0) - before) / counts[::-1]).max(axis=1)
        end = int((steps * np.sqrt(counts * counts[::-1])[:, 0]).argmax())
        # Words, stripes and gradients change colour too, but leave neither side even.
        unevenness = max(
            np.median(np.abs(side - np.median(side, axis=0)).max(axis=1)) for side in np.split(row, [end + 1])
        )
        if steps[end] - 3 * unevenness > best_step:
            best_step, best_end = steps[end] - 3 * unevenness, end + 3
    return best_end / length if best_step >= LEAST_FILL_STEP else None

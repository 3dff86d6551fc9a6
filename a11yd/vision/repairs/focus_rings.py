"""Takes focus rings away. One makes a check box and its words look like a button, and its dots look like accents."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role
from ...schema.spatial_index import SpatialIndex
from ..colours import Grey, difference, distances, ground_of, middle

RING = 2  # pixels on each side of a box's edge
SAME_GROUND, LEAST_DASH, LEAST_RING = 4, 15, 60  # of 255
CONTEXT = (64, 40)
FEWEST_DOTS = 6


def unringed(
    pixels: Pixels, elements: list[Element], zoom: float, detect: Callable[[Pixels, Box, float], list[Element]]
) -> list[Element]:
    lines, whole = SpatialIndex(elements, LINE_ROLES), Box.of(pixels.shape)

    def without_ring(button: Element) -> Element:
        words = lines.centred_in(button.box)
        if len(words) != 1 or not _has_a_symbol_first(button.box, words[0].box) or not _is_a_ring(pixels, button.box):
            return button
        area = button.box.grown(CONTEXT[0] * zoom, CONTEXT[1] * zoom).overlap(whole)
        box, plain = button.box.moved(-area.x, -area.y), pixels[area.slices].copy()
        inside = plain[box.grown(-RING, -RING).slices].copy()
        plain[box.grown(RING, RING).slices] = ground_of(inside)
        plain[box.grown(-RING, -RING).slices] = inside
        marks = [
            found for found in detect(plain, Box.of(plain.shape), zoom) if found.role in (Role.CHECKBOX, Role.RADIO)
        ]
        return next((mark.moved(area.x, area.y) for mark in marks if box.contains(mark.box.centre)), button)

    return [without_ring(element) if element.role == Role.BUTTON else element for element in elements]


def without_dots(line: Grey) -> Grey:
    """A line of text, without the sides of a dotted ring and whatever lies beyond them."""
    height, width = line.shape
    if not (rows := _dotted(line, 0.7)).size:
        return line
    columns = _dotted(line.T, 0.5)
    top, bottom = max(rows[rows < height / 4], default=-1) + 1, min(rows[rows > 0.75 * height], default=height)
    left = max(columns[columns < height / 3], default=-1) + 1
    right = min(columns[columns > width - height / 3], default=width)
    plain = np.full_like(line, middle(line.ravel()))
    plain[top:bottom, left:right] = line[top:bottom, left:right]
    return plain


def is_dashed_ring(pixels: Pixels, box: Box) -> bool:
    """Dashes above and below, and no fill of its own. No field looks so."""
    if (around := _on_one_ground(pixels, box)) is None:
        return False
    steps = (difference(around[:, 1:], around[:, :-1]) > LEAST_DASH).mean(axis=1)
    return bool(min(steps[: 2 * RING].max(), steps[-2 * RING :].max()) > 0.3)


def _on_one_ground(pixels: Pixels, box: Box) -> Pixels | None:
    """A box with its edge, if the ground is the same inside the edge and around it."""
    inside, around = pixels[box.grown(-RING, -RING).slices], pixels[box.grown(RING, RING).slices]
    is_same = min(inside.shape[:2]) >= 6 and np.allclose(ground_of(inside), ground_of(around), 0, SAME_GROUND)
    return around if is_same else None


def _dotted(grey: Grey, share: float) -> NDArray[np.intp]:
    """The rows in which that share of the pixels is dark and light by turns."""
    if grey.shape[1] < 2 * FEWEST_DOTS:
        return np.arange(0)
    alternates = (grey[:, 2:] == grey[:, :-2]) & (cv2.absdiff(grey[:, 2:], grey[:, 1:-1]) > LEAST_RING)
    return np.flatnonzero(alternates.sum(axis=1) > share * alternates.shape[1])


def _has_a_symbol_first(button: Box, words: Box) -> bool:
    is_off_centre = words.x - button.x > button.right - words.right + words.height / 2
    return 0.8 * words.height < words.x - button.x < 2.5 * words.height and (
        is_off_centre or button.width > 2 * words.width
    )


def _is_a_ring(pixels: Pixels, box: Box) -> bool:
    """A dark line on one ground. A real button has a face of its own, or a light edge."""
    if (around := _on_one_ground(pixels, box)) is None:
        return False
    contrast = distances(around, ground_of(around[2 * RING : -2 * RING, 2 * RING : -2 * RING]))
    return all((edge > LEAST_RING).any(axis=0).mean() > 0.4 for edge in (contrast[: 2 * RING], contrast[-2 * RING :]))

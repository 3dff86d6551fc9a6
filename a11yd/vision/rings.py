"""A focus ring around a check box and its words makes them look like a button. Without the ring, they do not."""

from collections.abc import Callable

import numpy as np

from ..schema.bands import Bands
from ..schema.elements import LINE_ROLES, Element, Pixels
from ..schema.geometry import Box
from .shades import distances, ground_of

RING = 2  # pixels on each side of a box's edge
SAME_GROUND, LEAST_RING = 4, 60  # of 255
CONTEXT = (64, 40)


def unringed(
    pixels: Pixels, elements: list[Element], zoom: float, detect: Callable[[Pixels, Box, float], list[Element]]
) -> list[Element]:
    lines, whole = Bands(elements, LINE_ROLES), Box.of(pixels.shape)

    def without_ring(button: Element) -> Element:
        words = lines.centred_in(button.box)
        if len(words) != 1 or not _has_a_symbol_first(button.box, words[0].box) or not _is_a_ring(pixels, button.box):
            return button
        area = button.box.grown(CONTEXT[0] * zoom, CONTEXT[1] * zoom).overlap(whole)
        box, plain = button.box.moved(-area.x, -area.y), pixels[area.slices].copy()
        inside = plain[box.grown(-RING, -RING).slices].copy()
        plain[box.grown(RING, RING).slices] = ground_of(inside)
        plain[box.grown(-RING, -RING).slices] = inside
        marks = [found for found in detect(plain, Box.of(plain.shape), zoom) if found.role in ("checkbox", "radio")]
        return next((mark.moved(area.x, area.y) for mark in marks if box.contains(mark.box.centre)), button)

    return [without_ring(element) if element.role == "button" else element for element in elements]


def _has_a_symbol_first(button: Box, words: Box) -> bool:
    is_off_centre = words.x - button.x > button.right - words.right + words.height / 2
    return 0.8 * words.height < words.x - button.x < 2.5 * words.height and (
        is_off_centre or button.width > 2 * words.width
    )


def _is_a_ring(pixels: Pixels, box: Box) -> bool:
    """A dark line on one ground. A real button has a face of its own, or a light edge."""
    inside, around = pixels[box.grown(-RING, -RING).slices], pixels[box.grown(RING, RING).slices]
    if min(inside.shape[:2]) < 6:
        return False
    ground = ground_of(inside)
    if np.abs(ground.astype(int) - ground_of(around)).max() > SAME_GROUND:
        return False
    contrast = distances(around, ground)
    return all((edge > LEAST_RING).any(axis=0).mean() > 0.4 for edge in (contrast[: 2 * RING], contrast[-2 * RING :]))

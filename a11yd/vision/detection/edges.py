"""Moves the detector's boxes, which are good to a pixel or two, onto the edges that are really there."""

import cv2

from ...schema.elements import Pixels
from ...schema.geometry import Box
from ..colours import contrasts, difference, middle

LEAST_STEP = 9  # of 255, along most of a side
LEAST_INK = 24


def snapped(pixels: Pixels, box: Box, reach: int) -> Box:
    """A side with no straight edge within `reach`, such as a flat button's, stays where it is."""
    across, down = box.grown(-box.width / 6, 0).slices[1], box.grown(0, -box.height / 6).slices[0]
    rows, columns = pixels[:, across], pixels[down].swapaxes(0, 1)
    left, right = (_edge(columns, x, reach) for x in (box.x, box.right))
    top, bottom = (_edge(rows, y, reach) for y in (box.y, box.bottom))
    moved = Box.between(left, top, right, bottom)
    return moved if 2 * moved.area > box.area else box


def _edge(lines: Pixels, guess: int, reach: int) -> int:
    first = max(0, guess - reach - 1)
    strip = lines[first : guess + reach + 1]
    if len(strip) < 2 or not strip.size:
        return guess
    steps = middle(difference(strip[1:], strip[:-1])).tolist()
    least = max(LEAST_STEP, max(steps) / 2)
    places = [place for place, step in enumerate(steps, first + 1) if step >= least]
    borders = [border for border in (0, len(lines)) if abs(border - guess) <= reach]
    return int(min([*places, *borders], key=lambda place: abs(place - guess), default=guess))


def inked(pixels: Pixels, box: Box) -> Box:
    """The part of a box that differs from the ground around it."""
    area = box.grown(1, 1).overlap(Box.of(pixels.shape))
    if not area.area:
        return box
    ink = Box(*cv2.boundingRect((contrasts(pixels[area.slices]) > LEAST_INK).view("uint8")))
    return ink.moved(area.x, area.y) if ink.area else box

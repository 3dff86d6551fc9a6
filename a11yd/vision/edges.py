"""Moves the detector's boxes, which are good to a pixel or two, onto the edges that are really there."""

import cv2
import numpy as np

from ..schema.elements import Pixels
from ..schema.geometry import Box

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
    strip = lines[first : guess + reach + 1].astype(np.int16)
    if len(strip) < 2 or not strip.size:
        return guess
    steps = np.median(np.abs(np.diff(strip, axis=0)).max(axis=2), axis=1)
    places = first + 1 + np.flatnonzero(steps >= max(LEAST_STEP, steps.max() / 2))
    borders = [border for border in (0, len(lines)) if abs(border - guess) <= reach]
    return int(min([*places, *borders], key=lambda place: abs(place - guess), default=guess))


def inked(pixels: Pixels, box: Box) -> Box:
    """The part of a box that differs from the ground around it."""
    area = box.grown(1, 1).overlap(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    if not area.area:
        return box
    ink = Box(*cv2.boundingRect((contrasts(pixels[area.slices]) > LEAST_INK).astype(np.uint8)))
    return ink.moved(area.x, area.y) if ink.area else box


def contrasts(crop: Pixels) -> Pixels:
    """How far each pixel is from the colour of the crop's rim."""
    ground = np.median(np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]]), axis=0).astype(np.int16)
    return np.asarray(np.abs(crop - ground).max(axis=2), np.uint8)

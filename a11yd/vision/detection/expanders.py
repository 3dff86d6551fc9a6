"""Finds the arrow, or the plus or minus sign, that opens and closes a row of a tree."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.elements import Pixels
from ...schema.geometry import Box
from ..colours import distances, middle

REACH = 3.2  # line heights before the words, which leaves room for an icon
LEAST_CONTRAST = 40
LEAST_SIDE = 3
LEAN = 0.08  # how far an arrow's weight lies from its middle, as a share of its length


class Expander(NamedTuple):
    """The sign before a row."""

    box: Box
    is_expanded: bool


def expander_before(pixels: Pixels, line: Box) -> Expander | None:
    """The line's first character is looked at too, since the arrow may have been read as one."""
    height = line.height
    area = Box.between(line.x - REACH * height, line.y, line.x + 1.5 * height, line.bottom).overlap(
        Box.of(pixels.shape)
    )
    crop = pixels[area.slices]
    # A highlight may end within the area, so each column is held against its own top and bottom as well.
    contrast = distances(crop, middle(crop.reshape(-1, 3).T))
    contrast = np.minimum(contrast, np.maximum(*(cv2.absdiff(crop, crop[[row] * len(crop)]).max(2) for row in (0, -1))))
    _, numbers, facts, _ = cv2.connectedComponentsWithStats((contrast > LEAST_CONTRAST).view(np.uint8))
    blots = {number: Box(*fact[:4]) for number, fact in enumerate(facts.tolist()) if number and fact[4] > 3}
    for number, box in sorted(blots.items(), key=lambda blot: blot[1].x):
        room = box.grown(0.17 * height, 0)
        is_alone = not any(room.touches(other) and not _is_nested(box, other) for other in blots.values())
        is_placed = box.x > 0 and box.right < area.width and abs(box.centre[1] - area.height / 2) < height / 4
        holders = [other for other in blots.values() if other != box and box.share_in(other) == 1]
        is_small = all(max(one.width, one.height) < 0.9 * height for one in (box, *holders))
        state = _state(numbers[box.slices] == number) if is_alone and is_placed and is_small else None
        if state is not None:
            return Expander(box.moved(area.x, area.y), state)
    return None


def _is_nested(a: Box, b: Box) -> bool:
    return a.shared_with(b) == 1


def _state(ink: NDArray[np.bool_]) -> bool | None:
    height, width = ink.shape
    if height < LEAST_SIDE:
        return True if width > 4 and ink.mean() > 0.8 else None  # a minus
    if width < LEAST_SIDE:
        return None
    corners = ink[[0, 0, -1, -1], [0, -1, 0, -1]]
    if abs(width - height) <= 1 and ink[height // 2].all() and ink[:, width // 2].all() and not corners.any():
        return False if ink.mean() < 0.6 else None  # a plus
    hull = np.zeros(ink.shape, np.uint8)
    cv2.fillConvexPoly(hull, cv2.convexHull(np.argwhere(ink)[:, ::-1].astype(np.int32)), (1,))
    down, right = (np.argwhere(hull).mean(axis=0) + 0.5) / ink.shape - 0.5
    if not 0.4 < hull.mean() < 0.8 or min(abs(down), abs(right)) > LEAN * 0.7:
        return None
    return True if down < -LEAN and width >= height else False if right < -LEAN and height >= width else None

"""Where two captures differ, and whether that is because something scrolled."""

from collections import Counter
from typing import NamedTuple

import cv2
import numpy as np

from ..schema.elements import Pixels
from ..schema.geometry import Box
from .colours import Grey, difference

APART = 9  # pixels; changes that are nearer than this make one region
MOST_REGIONS = 40
LEAST_SCROLLED = Box(0, 0, 24, 40)
LARGEST_CARET = Box(0, 0, 3, 60)
LEAST_VOTES = 8  # rows of pixels


class Scroll(NamedTuple):
    """An area whose pixels have moved up or down."""

    area: Box
    dy: int


def looks_the_same(before: Pixels, after: Pixels, tolerance: int = 0) -> bool:
    """The same pixels, but for a blinking caret."""
    changed = Box(*cv2.boundingRect((difference(before, after) > tolerance).view(np.uint8)))
    return changed.width <= LARGEST_CARET.width and changed.height <= LARGEST_CARET.height


def regions_of(mask: Grey) -> list[Box]:
    """Boxes around the parts of a mask that are not zero."""
    hull = Box(*cv2.boundingRect(mask))
    if not hull.area:
        return []
    part = mask[hull.slices]
    joined = cv2.dilate(part, np.ones((APART, 2 * APART), np.uint8))
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if len(outlines) > MOST_REGIONS:
        return [hull]
    loose = [Box(*cv2.boundingRect(outline)) for outline in outlines]
    return [Box(*cv2.boundingRect(part[box.slices])).moved(hull.x + box.x, hull.y + box.y) for box in loose]


def changed_regions(before: Pixels, after: Pixels, areas: list[Box]) -> list[Box]:
    """Only `areas` are compared."""
    return [
        region.moved(area.x, area.y)
        for area in merged([area.overlap(Box.of(after.shape)) for area in areas])
        for region in regions_of(difference(before[area.slices], after[area.slices]))
    ]


def merged(boxes: list[Box], reach: int = 0) -> list[Box]:
    """Boxes that come within `reach` of each other become one."""
    apart: list[Box] = []
    for box in filter(lambda box: box.area, boxes):
        while near := list(filter(box.grown(reach, reach).touches, apart)):
            apart = [other for other in apart if other not in near]
            box = Box.around([box, *near])
        apart.append(box)
    return apart


def scroll_in(before: Pixels, after: Pixels, area: Box) -> Scroll | None:
    """Each row of pixels that is unlike all others votes for how far it has moved."""
    if area.width < LEAST_SCROLLED.width or area.height < LEAST_SCROLLED.height:
        return None
    sample = Box(area.x, area.y, area.width * 2 // 3, area.height).slices  # a scroll bar may be on the right
    old, new = (_unique_rows(pixels[sample]) for pixels in (before, after))
    votes = Counter(row - old[content] for content, row in new.items() if content in old)
    dy, count = max(votes.items(), key=lambda vote: vote[1], default=(0, 0))
    return Scroll(area, dy) if dy and count >= max(LEAST_VOTES, len(new) / 5) else None


def _unique_rows(crop: Pixels) -> dict[int, int]:
    contents = [hash(row.tobytes()) for row in crop]
    counts = Counter(contents)
    return {content: row for row, content in enumerate(contents) if counts[content] == 1}


def scrolled(pixels: Pixels, scrolls: list[Scroll]) -> Pixels:
    """What a capture would become by these scrolls alone. Rows that they uncover stay as they were."""
    result = pixels.copy()
    for area, dy in scrolls:
        target = area.moved(0, dy).overlap(area)
        result[target.slices] = pixels[target.moved(0, -dy).slices]
    return result

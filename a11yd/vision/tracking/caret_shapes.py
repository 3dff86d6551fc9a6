"""Bars, blocks and bands among text. They are of one shade and taller than any letter, which sets them apart."""

from collections.abc import Collection

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.geometry import Box
from ..colours import Grey

SHORTEST, TALLEST = 0.8, 1.7  # of a line's height
EVEN = 6  # of 255
LEAST_FILL, LEAST_CARET = 24, 70  # contrast with the ground
MOST_SHADES = 8
EDGE = 8  # pixels, within which a bar may be a border

Mask = NDArray[np.bool_]


class CaretShapes:
    """Those of one field."""

    def __init__(self, grey: Grey, line_height: float) -> None:
        self._grey, self._height = grey, line_height
        # From the right, where a selection is least likely to reach.
        self._ground = int(np.bincount(grey[:, grey.shape[1] * 2 // 3 :].ravel()).argmax())
        self._stands_out = ~self._near(grey, self._ground, LEAST_FILL)
        self._length = max(2, min(len(grey) - 1, round(SHORTEST * line_height)))
        self._upright = self._runs(self._length, 1)

    def patches(self) -> dict[Box, int]:
        """Filled rectangles, with their shades. A letter may cross all of one's columns, but not its top and bottom."""
        grey, span = self._grey, self._length - 1
        flat = self._runs(1, 4)
        tops = flat[:-span] & flat[span:] & (cv2.absdiff(grey[:-span], grey[span:]) <= EVEN)
        lids = [(box._replace(height=box.height + span), shade) for box, shade in self._by_shade(tops)]
        found: dict[Box, int] = {}
        for seed, shade in sorted(self._by_shade(self._upright) + lids, key=lambda pair: -pair[0].height):
            if not any(seed.share_in(box) > 0.7 for box in found):
                box = self._along_top(seed, shade)
                stands_on_a_rule = self._along_top(box.moved(0, box.height - 1), shade).width > box.width + EDGE
                is_filled = self._near(grey[box.slices], shade).mean() > 0.45
                if box.width > self._widest_bar and is_filled and not (stands_on_a_rule and box.width < self._height):
                    found[self._heightened(box, shade)] = shade
        return found

    def is_block(self, box: Box, shade: int) -> bool:
        """A block caret is one cell in the ink's own shade. A selected letter has another."""
        ink = np.abs(self._grey[box.y : box.bottom, EDGE:-EDGE].astype(np.int16) - self._ground)
        is_a_cell = 0.3 * box.height < box.width < 0.7 * box.height and box.height < TALLEST * self._height
        return is_a_cell and abs(shade - self._ground) >= 0.8 * int(ink.max(initial=LEAST_CARET))

    def bars(self, patches: dict[Box, int]) -> list[Box]:
        """With their serifs, if they have some."""
        bars: dict[Box, int] = {}
        for stroke, shade in self._by_shade(self._upright & ~self._runs(round(TALLEST * self._height), 1)):
            box = self._along_top(stroke, shade)
            is_thin = stroke.width <= self._widest_bar and box.width < 0.6 * self._height
            is_filling = any(box.touches(patch) and abs(shade - fill) <= EVEN for patch, fill in patches.items())
            is_bold = 2 * box.height >= self._length and abs(shade - self._ground) >= LEAST_CARET
            if is_thin and is_bold and not is_filling:
                bars[box] = shade
        return [bar for bar, shade in bars.items() if not self._is_side_of_border(bar, shade, bars)]

    def selection(self, shade: int, lines: list[Box]) -> list[Box]:
        boxes = []
        for line in lines:
            band = line.grown(2, -line.height / 10).overlap(Box.of(self._grey.shape))
            shares = self._near(self._grey[band.slices], shade).mean(axis=0, dtype=np.float32)
            blurred = cv2.blur(shares[None], (round(self._height / 3) | 1, 1))[0]
            if len(filled := np.flatnonzero((blurred > 0.4) | ((shares > 0.6) & (blurred > 0.3)))) > 2:
                boxes.append(Box.between(band.x + int(filled[0]), line.y, band.x + int(filled[-1]) + 1, line.bottom))
        return boxes

    def _is_side_of_border(self, bar: Box, shade: int, bars: Collection[Box]) -> bool:
        """No caret gets to the right edge. At the left, a border has a twin on the right, or a top and a bottom."""
        right_edge = self._grey.shape[1] - EDGE
        if bar.right > right_edge or bar.x >= EDGE:
            return bool(bar.right > right_edge)
        if any(other.right > right_edge and (other.y, other.height) == (bar.y, bar.height) for other in bars):
            return True
        own = self._near(self._grey, shade)
        rules = own.mean(axis=1) > 0.8
        is_outermost = not own[bar.y : bar.bottom, : bar.x].all(axis=0).any()
        return bool(is_outermost and rules[: bar.y].any() and rules[bar.bottom :].any())

    @property
    def _widest_bar(self) -> float:
        return max(3, self._height / 5)

    @staticmethod
    def _near(grey: Grey, shade: int, tolerance: int = EVEN) -> Mask:
        return np.asarray(cv2.inRange(grey, np.array(shade - tolerance), np.array(shade + tolerance)) > 0)

    def _runs(self, rows: int, columns: int) -> Mask:
        """The pixels that lie in a rectangle of this size, of one shade that stands out."""
        shape = np.ones((rows, columns), np.uint8)
        lightest, darkest = (spread(self._grey, shape, anchor=(0, 0)) for spread in (cv2.dilate, cv2.erode))
        corners = (lightest - darkest <= EVEN) & self._stands_out
        corners[max(0, corners.shape[0] - rows + 1) :] = corners[:, max(0, corners.shape[1] - columns + 1) :] = False
        return np.asarray(cv2.dilate(corners.view(np.uint8), shape, anchor=(columns - 1, rows - 1))).view(np.bool_)

    def _by_shade(self, mask: Mask) -> list[tuple[Box, int]]:
        """The mask's parts. Those of different shades are apart though they touch."""
        hull = Box(*cv2.boundingRect(mask.view(np.uint8)))
        grey, left, parts = self._grey[hull.slices], mask[hull.slices].copy(), []
        for _ in range(MOST_SHADES):
            if not left.any():
                break
            shade = int(np.bincount(grey[left]).argmax())
            own = left & self._near(grey, shade)
            outlines = cv2.findContours(own.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
            parts += [(Box(*cv2.boundingRect(outline)).moved(hull.x, hull.y), shade) for outline in outlines]
            left &= ~own
        return parts

    def _heightened(self, box: Box, shade: int) -> Box:
        """A box, with the rows above and below it that are nearly all of its shade."""
        others = np.flatnonzero(self._near(self._grey[:, box.slices[1]], shade).mean(axis=1) < 0.75)
        top, bottom = others[others < box.y].max(initial=-1), others[others >= box.bottom].min(initial=len(self._grey))
        return Box.between(box.x, int(top) + 1, box.right, int(bottom))

    def _along_top(self, box: Box, shade: int) -> Box:
        """A box, widened as far as its top row has its shade."""
        others = np.flatnonzero(np.abs(self._grey[box.y].astype(np.int16) - shade) > EVEN)
        left, right = (
            others[others < box.x].max(initial=-1),
            others[others >= box.right].min(initial=self._grey.shape[1]),
        )
        return Box.between(int(left) + 1, box.y, int(right), box.bottom)

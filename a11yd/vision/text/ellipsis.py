"""Tells two dots from three. A reader often loses the third, or the line's box cuts it off."""

import re

import numpy as np

from ...schema.elements import Pixels
from ...schema.geometry import Box
from ..colours import grey_of, middle

TWO_DOTS = re.compile(r"\w\.\.$")
INK, PEAK = 0.3, 0.75  # shares of the line's contrast, and of a dot's ink


def has_lost_a_dot(text: str, pixels: Pixels, line: Box) -> bool:
    if not TWO_DOTS.search(text):
        return False
    grey = grey_of(pixels[line._replace(width=line.width + line.height // 2).slices])
    ink = np.abs(grey - np.float32(middle(grey.ravel())))
    ink /= max(1, ink[:, : line.width].max())
    tall = np.flatnonzero((ink[: line.height // 2] > INK).any(axis=0))
    last_dot = max(0, line.width - line.height // 3)
    start, end = tall[tall < last_dot].max(initial=0), tall[tall >= last_dot].min(initial=ink.shape[1])
    amounts = ink[line.height // 2 :, start:end].sum(axis=0)
    # Small dots run together, so their peaks are counted.
    is_peak = amounts > PEAK * amounts[max(1, last_dot - start - 1) :].max(initial=INK)
    return bool(np.count_nonzero(is_peak[1:] & ~is_peak[:-1]) == 3)

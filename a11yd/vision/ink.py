"""Tells new pixels from the same words in other colours, as under a highlight or on a pressed button."""

from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from ..schema.elements import Pixels
from ..schema.geometry import Box
from .colours import grey_of, middle

LEAST_CONTRAST = 12  # of 255
OTHER_INK = 0.45  # of full contrast, at one pixel; the point of "1.50" is more


def has_same_ink(before: Pixels, after: Pixels, box: Box, shift: int = 0) -> bool:
    """Whether a box shows the same shapes, whatever their colour and their ground's, up to `shift` pixels away."""
    box = box.overlap(Box.of(before.shape).grown(-shift, -shift))
    if before.shape != after.shape or not box.area:
        return False
    old = _ink(before[box.slices])
    places = (box.moved(dx, dy) for dx, dy in product(sorted(range(-shift, shift + 1), key=abs), repeat=2))
    return any(cv2.absdiff(old, _ink(after[place.slices])).max() < OTHER_INK for place in places)


def _ink(crop: Pixels) -> NDArray[np.float32]:
    grey = grey_of(crop)
    contrast = np.abs(grey - np.float32(middle(grey.ravel())))
    return np.asarray(contrast / max(contrast.max(), LEAST_CONTRAST), np.float32)

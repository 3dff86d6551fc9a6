"""Colour sums on small crops, where numpy's general median and its maximum over channels take ten times too long."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ..schema.elements import Pixels

Grey = NDArray[np.uint8]


def grey_of(pixels: Pixels) -> Grey:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))


def middle(values: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The median along the last axis."""
    return np.sort(values, kind="stable")[..., values.shape[-1] // 2]


def strongest(channels: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2]))


def difference(first: Pixels, second: Pixels) -> Grey:
    return strongest(cv2.absdiff(first, second))


def ground_of(crop: Pixels) -> NDArray[np.uint8]:
    """The colour of a crop's rim."""
    return middle(np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]]).T)


def distances(crop: Pixels, colour: NDArray[np.uint8]) -> Grey:
    return strongest(cv2.absdiff(crop, (*colour.tolist(), 0)))  # type: ignore[call-overload]


def contrasts(crop: Pixels) -> Grey:
    """How far each pixel is from the colour of the crop's rim."""
    return distances(crop, ground_of(crop))

"""A small picture of an icon that is the same wherever it is drawn, and at any scale."""

import cv2
import numpy as np

from ..schema.elements import Pixels
from ..schema.labels import PICTURE_SIDE
from .icons import isolated


def likeness(crop: Pixels) -> bytes:
    if (picture := isolated(crop, margin=0)) is None:
        return b""
    red, green, blue, ink = picture
    small = cv2.resize(cv2.GaussianBlur(ink, (0, 0), 0.9), (PICTURE_SIDE, PICTURE_SIDE), interpolation=cv2.INTER_AREA)
    tint = np.array([(red - green).sum(), (blue - (red + green) / 2).sum()]) / max(ink.sum(), 1)
    return bytes((np.append(small / max(small.max(), 0.1), tint).clip(-1, 1) * 127).astype(np.int8))

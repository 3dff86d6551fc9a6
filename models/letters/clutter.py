"""What the detector can take for a line of text: one that is cut in half, a ruler, or a row of small shapes."""

import random

import cv2
import numpy as np
from numpy.typing import NDArray


def clutter(line: NDArray[np.uint8], rng: random.Random) -> NDArray[np.uint8]:
    (height, width), ground = line.shape, int(np.median(line))
    if rng.random() < 0.5:
        cut = round(height * rng.uniform(0.35, 0.6))
        rows = slice(cut, None) if rng.random() < 0.65 else slice(None, cut)
        cut_line = line.copy()
        cut_line[rows] = rng.choice([ground, ground, rng.randint(0, 255)])
        return cut_line
    picture, ink = np.full_like(line, ground), (rng.randint(0, 90) if ground > 128 else rng.randint(165, 255),)
    step, is_ruler = rng.randint(3, 2 * height), rng.random() < 0.3
    for left in range(0, width, step):
        corners = [(left + rng.randint(0, step), rng.randint(1, height - 1)) for _ in range(rng.randint(2, 5))]
        thickness = rng.choice([1, 2, cv2.FILLED])
        if is_ruler:
            cv2.line(picture, (left, height), (left, height // rng.choice([2, 2, 4])), ink)
        elif rng.random() < 0.35:
            cv2.rectangle(picture, corners[0], corners[1], ink, thickness)
        elif rng.random() < 0.5:
            cv2.circle(
                picture, (left + step // 2, height // 2), rng.randint(1, height // 2), ink, thickness, cv2.LINE_AA
            )
        else:
            cv2.fillPoly(picture, [np.array(corners)], ink, cv2.LINE_AA)
    return picture

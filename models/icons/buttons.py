"""Draws icons on buttons, as the detector would crop them."""

import random
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from a11yd.schema.elements import Pixels
from a11yd.vision.icons import isolated

from .sources import NONE, Icon

NONE_SHARE = 0.14
# With a ring or an arrow, these become other icons.
SPOILED_BY_TRIMMINGS = {"document", "folder", "cloud", "mail", "inbox", "list", "menu", "minimise", "maximise",
                        "record", "warning", "error", "back", "forward", "up", "down", "undo", "redo",
                        "refresh"}  # fmt: skip


def _trimmed(symbol: Pixels, rng: random.Random) -> NDArray[np.float32]:
    """In a ring, with a small arrow as its badge, or with a menu's arrow beside it. None changes what it shows."""
    kind, pen = rng.choice(["ring", "badge", "badge", "menu"]), rng.randint(3, 6)
    side = {"ring": rng.randint(34, 42), "badge": rng.randint(46, 58), "menu": 64}[kind]
    alpha = np.zeros((64, rng.randint(84, 104) if kind == "menu" else 64), np.uint8)
    corner = (64 - side) // 2 if kind == "ring" else rng.randint(0, (64 - side) // 3)
    alpha[corner : corner + side, corner : corner + side] = cv2.resize(symbol[..., 3], (side, side))
    if kind == "ring":
        cv2.circle(alpha, (32, 32), 28, 255, pen, cv2.LINE_AA)
    elif kind == "menu":
        tip, half = alpha.shape[1] - 11, rng.randint(7, 10)
        cv2.fillConvexPoly(alpha, np.array([(tip - half, 28), (tip + half, 28), (tip, 30 + half)]), 255, cv2.LINE_AA)
    else:
        y = rng.randint(47, 54)
        ends = [(rng.randint(32, 42), y), (60, y)][:: rng.choice([1, 1, -1])]
        for shade, width in ((0, pen + 10), (255, pen)):
            cv2.arrowedLine(alpha, ends[0], ends[1], shade, width, cv2.LINE_AA, tipLength=0.4)
    scale = rng.uniform(0.28, 0.45)
    small = cv2.resize(alpha, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.dstack([small] * 4).astype(np.float32)


def on_button(icon: Icon, rng: random.Random) -> Pixels:
    picture = rng.choice(icon.sizes).astype(np.float32)
    if icon.is_symbolic and icon.name not in SPOILED_BY_TRIMMINGS and rng.random() < 0.2:
        picture = _trimmed(icon.sizes[-1], rng)
    if rng.random() < 0.6:
        size = [max(8, round(side * rng.uniform(0.9, 1.1) * 22 / len(picture))) for side in picture.shape[1::-1]]
        picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.float32)
    dark = rng.random() < 0.45
    background = np.array([rng.gauss(0, 5) for _ in range(3)]) + (
        rng.uniform(20, 75) if dark else rng.uniform(195, 250)
    )
    colour, alpha = picture[..., :3], (picture[..., 3:] / 255) ** rng.uniform(0.6, 1.5)
    if icon.is_symbolic:
        tint = np.array([rng.uniform(-60, 60) for _ in range(3)]) * (rng.random() < 0.2)
        colour = (tint + (rng.uniform(190, 255) if dark else rng.uniform(0, 90))).astype(np.float32)
    elif rng.random() < 0.4:
        colour = colour[..., rng.choices(range(3), k=3)]
    if rng.random() < 0.25:  # disabled
        colour = colour.mean(axis=-1, keepdims=True) if rng.random() < 0.5 else colour
        alpha = alpha * rng.uniform(0.3, 0.6)
    height, width = picture.shape[:2]
    left, right, top, bottom = (rng.randint(3, 10) for _ in range(4))
    button = np.empty((top + height + bottom, left + width + right, 3), np.float32)
    button[:] = background + np.linspace(0, rng.choice([0, 0, -14]), len(button))[:, None, None]
    if rng.random() < 0.5:
        corner = button.shape[1] - rng.randint(0, 2), len(button) - rng.randint(0, 2)
        edge = (background - rng.uniform(10, 60)).tolist()
        cv2.rectangle(button, (rng.randint(-1, 1), rng.randint(-1, 1)), corner, edge)
    under = button[top : top + height, left : left + width]
    under += (colour - under) * alpha
    pixels = button.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.12:
        packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 90)])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    return pixels


def batch(icons: list[Icon], names: list[str], rng: random.Random) -> dict[str, torch.Tensor]:
    drawn = [(isolated(on_button(icon, rng)), names.index(icon.name)) for icon in icons]
    pictures, answers = zip(*(pair for pair in drawn if pair[0] is not None), strict=True)
    return {"pictures": torch.from_numpy(np.stack(pictures)), "answers": torch.tensor(answers)}


def batches(icons: list[Icon], names: list[str], size: int, seed: int) -> Iterator[dict[str, torch.Tensor]]:
    """Rare names come up nearly as often as common ones."""
    counts = Counter(icon.name for icon in icons)
    weights = np.array([0 if icon.name == NONE else counts[icon.name] ** -0.5 for icon in icons])
    weights[weights == 0] = weights.sum() * NONE_SHARE / (1 - NONE_SHARE) / counts[NONE]
    rng, running = random.Random(seed), weights.cumsum().tolist()
    while True:
        yield batch(rng.choices(icons, cum_weights=running, k=size), names, rng)

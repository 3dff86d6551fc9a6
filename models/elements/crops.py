"""Training crops: random parts of the labelled screens, damaged and recoloured, with the answer for each cell."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from a11yd.vision.detection.model_outputs import CONTENTS, FLAGS, PLANES, REACH, STRIDE

from ..data.screens import damaged, entries

WIDTH, HEIGHT = 320, 192
POOL = 200  # decoded screens in memory; each gives a few crops, as decoding costs more than cropping
# How much more or less often a crop is aimed at these.
AIM = {"text": 0.25, "item": 0.25, "icon": 0.6, "scrollbar": 0.3, "button": 0.6, "switch": 3, "slider": 2.5,
       "textfield": 1.5, "combobox": 1.5, "radio": 1.3, "link": 2, "progress": 2.5, "image": 2}  # fmt: skip
OFTEN = {"pages": 2.1, "games": 2.5, "fl": 1.2, "web": 1.1, "tk": 0.6}


@dataclass
class Screen:
    """One labelled screen."""

    pixels: NDArray[Any]
    labels: list[dict[str, Any]]
    popup: bool


class Crop:
    """One input, with the answers for its cells."""

    def __init__(self, pixels: NDArray[Any]) -> None:
        cells = (len(PLANES), HEIGHT // STRIDE, WIDTH // STRIDE)
        self.pixels = pixels
        self.role = np.full(cells, -1, np.int64)  # -1 outside every core
        self.weight = np.ones(cells, np.float32)
        self.edges = np.zeros((*cells, 4), np.float32)
        self.flags = np.zeros((*cells, len(FLAGS)), np.float32)

    def paint(self, role: str, box: tuple[float, float, float, float], states: list[str]) -> None:
        left, top, right, bottom = max(box[0], 0), max(box[1], 0), min(box[2], WIDTH), min(box[3], HEIGHT)
        if right - left < 2 or bottom - top < 2:
            return
        plane = int(role in CONTENTS)
        whole = (plane, _cells(top, bottom), _cells(left, right))
        self.role[whole] = -1
        if role == "cover":  # a window that hides part of a picture
            self.weight[whole] = 1
            return
        shortest = min(box[2] - box[0], box[3] - box[1])
        if min(right - left, bottom - top) < min(0.6 * shortest, 16):
            self.weight[whole] = 0  # too little of it is in the crop to tell what it is
            return
        inset_x, inset_y = min(shortest / 4, 7), min((bottom - top) / 4, 7)
        rows, columns = _cells(top + inset_y, bottom - inset_y), _cells(left + inset_x, right - inset_x)
        core = (plane, rows, columns)
        ys = (np.arange(rows.start, rows.stop)[:, None] + 0.5) * STRIDE
        xs = (np.arange(columns.start, columns.stop)[None] + 0.5) * STRIDE
        for side, distance in enumerate([xs - left, ys - top, right - xs, bottom - ys]):
            self.edges[(*core, side)] = np.minimum(distance, REACH)
        # Small things count for more per cell, or a text area would outweigh fifty check boxes.
        weight = np.clip(7 / math.sqrt(ys.size * xs.size), 0.2, 3.5)
        self.weight[whole], self.weight[core] = max(1, weight / 2), weight
        self.role[core] = PLANES[plane].index(role)
        self.flags[core] = [flag in states for flag in FLAGS]

    def paint_screen(self, screen: Screen, scale: float, x: float, y: float) -> None:
        for label in sorted(screen.labels, key=lambda label: -label["box"][2] * label["box"][3]):
            left, top, width, height = label["box"]
            right, bottom = min(left + width, screen.pixels.shape[1]), min(top + height, screen.pixels.shape[0])
            box = max(left, 0) * scale - x, max(top, 0) * scale - y, right * scale - x, bottom * scale - y
            self.paint(label["role"], box, label["states"])


def _cells(start: float, end: float) -> slice:
    """The cells whose centres lie in a span, or else the nearest one."""
    first, last = math.ceil(start / STRIDE - 0.5), math.floor(end / STRIDE - 0.5)
    if first > last:
        first = last = int((start + end) / 2 // STRIDE)
    return slice(first, last + 1)


class Crops:
    """Draws batches from the screens."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.rng = random.Random(seed)
        self.folder = folder
        self.entries = entries(folder)
        for entry in self.entries:
            entry["labels"] = [label for label in entry["labels"] if label["role"] != "group"]
        self.entries = [entry for entry in self.entries if entry["labels"]]
        # Touch-style pages and games are few, and differ most from the rest.
        self.chances = list(accumulate(OFTEN.get(entry["file"].partition("-")[0], 1) for entry in self.entries))
        self.pool = [self.load() for _ in range(POOL)]

    def load(self) -> Screen:
        entry = self.rng.choices(self.entries, cum_weights=self.chances)[0]
        pixels = cv2.imread(str(self.folder / entry["file"]), cv2.IMREAD_COLOR_RGB)
        assert pixels is not None
        return Screen(pixels, entry["labels"], entry["popup"])

    def batches(self, size: int) -> Iterator[dict[str, torch.Tensor]]:
        while True:
            for _ in range(size // 3):
                self.pool[self.rng.randrange(POOL)] = self.load()
            screens = self.rng.choices(self.pool, [min(len(screen.labels), 40) + 14 for screen in self.pool], k=size)
            crops = [vars(self.crop(screen)) for screen in screens]
            yield {name: torch.from_numpy(np.stack([crop[name] for crop in crops])) for name in crops[0]}

    def crop(self, screen: Screen) -> Crop:
        rng = self.rng
        scale = rng.choices([1, rng.uniform(0.72, 1.35), rng.uniform(1.35, 2.2)], [13, 6, 1])[0]
        aim = rng.choices(screen.labels, [AIM.get(label["role"], 1) for label in screen.labels])[0]["box"]
        height, width = screen.pixels.shape[:2]
        # Crops may run past the right and bottom edges, where scans repeat the last pixel too.
        x = int(
            max(0, min((aim[0] + aim[2] * rng.random()) * scale - WIDTH * rng.random(), width * scale - WIDTH + 24))
        )
        y = int(
            max(0, min((aim[1] + aim[3] * rng.random()) * scale - HEIGHT * rng.random(), height * scale - HEIGHT + 24))
        )
        shift = (scale - 1) / 2
        move = np.array([[scale, 0, shift - x], [0, scale, shift - y]])
        crop = Crop(cv2.warpAffine(screen.pixels, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE))
        crop.paint_screen(screen, scale, x, y)
        spare = math.ceil(width * scale / 8) * 8 + 8
        if spare < WIDTH - 80 and rng.random() < 0.7:
            self.overlay(crop, rng.choice(self.pool), spare, 0)
        elif rng.random() < 0.4 and ((other := rng.choice(self.pool)).popup or rng.random() < 0.12):
            self.overlay(crop, other, rng.randrange(0, 200, 4), rng.randrange(24, 120, 4))
        crop.pixels = damaged(crop.pixels, rng)
        return crop

    def overlay(self, crop: Crop, screen: Screen, x: int, y: int) -> None:
        """Lay another screen on top, as an open menu or a window in a remote desktop would lie."""
        patch = screen.pixels[: HEIGHT - y, : WIDTH - x]
        bottom, right = y + patch.shape[0], x + patch.shape[1]
        crop.pixels[y:bottom, x:right] = patch
        covered = (slice(None), _cells(y, bottom), _cells(x, right))
        crop.role[covered], crop.weight[covered] = -1, 1
        crop.paint_screen(screen, 1, -x, -y)

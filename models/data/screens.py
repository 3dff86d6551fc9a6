"""Reads the labelled screens back, and damages them for training."""

import json
import random
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from a11yd.schema.geometry import Box


def entries(folder: Path, toolkit: str = "*") -> list[dict[str, Any]]:
    found = [entry for index in sorted(folder.glob(f"{toolkit}-*.json")) for entry in json.loads(index.read_text())]
    if not found:
        raise SystemExit(f"No screens in {folder}. Build them with: make data")
    return found


def box_of(label: dict[str, Any]) -> Box:
    x, y, width, height = label["box"]
    return Box.between(x, y, x + width, y + height)


def damaged(pixels: NDArray[Any], rng: random.Random) -> NDArray[Any]:
    if rng.random() < 0.25:
        pixels = np.ascontiguousarray(pixels[..., rng.sample(range(3), 3)])
    if rng.random() < 0.12:
        pixels = 255 - pixels
    if rng.random() < 0.45:
        low, high, gamma = rng.uniform(-15, 35), rng.uniform(215, 265), rng.uniform(0.75, 1.35)
        ramp = np.linspace(0, 1, 256)[:, None] ** gamma * (high - low) + low
        table = (ramp + [rng.gauss(0, 4) for _ in range(3)]).clip(0, 255).astype(np.uint8)
        pixels = cv2.LUT(pixels, table[:, None])
    if rng.random() < 0.12:
        packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)])[1]
        pixels = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return pixels

"""Training pages: reduced, shifted and recoloured, with a colormap as faulty as a detector's."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from a11yd.schema.elements import SYMBOL_ROLES, Pixels
from a11yd.schema.geometry import Box
from a11yd.vision import image_files
from a11yd.vision.groups import REDUCTION, colormap

from ..data.screens import box_of, damaged, entries
from .network import BANDS, STRIDE

WIDTH, HEIGHT = 192, 320


@dataclass
class Page:
    """One labelled page."""

    reduced: Pixels
    elements: list[tuple[str, Box]]
    groups: list[tuple[Box, Box]]  # each with its symbol


def load(folder: Path) -> list[Page]:
    pages = []
    for entry in entries(folder, "pages"):
        pixels = image_files.load(folder / entry["file"])
        labels = [(label["role"], box_of(label)) for label in entry["labels"]]
        symbols = [box for role, box in labels if role in SYMBOL_ROLES]
        groups = [
            (group, max(symbols, key=lambda symbol: symbol.overlap(group).area * symbol.share_in(group)))
            for role, group in labels
            if role == "group" and symbols
        ]
        reduced = cv2.resize(pixels, None, fx=1 / REDUCTION, fy=1 / REDUCTION, interpolation=cv2.INTER_AREA)
        pages.append(Page(np.asarray(reduced, np.uint8), [label for label in labels if label[0] != "group"], groups))
    return pages


def band_correlations(pages: list[Page]) -> Tensor:
    """For each band, how its groups' centres, widths and heights correlate, scaled to lie between 0 and 1."""
    rows = torch.tensor([
        np.divide([*group.centre, group.width, group.height], page.reduced.shape[1::-1] * 2).tolist()
        for page in pages for group, _ in page.groups
    ]) / REDUCTION  # fmt: skip
    bands = (rows[:, 1] * BANDS).long().clamp(0, BANDS - 1)
    return (torch.stack([rows[bands == band].T.corrcoef() for band in range(BANDS)]).nan_to_num() + 1) / 2


def sample(page: Page, rng: random.Random) -> dict[str, np.ndarray]:
    zoom = rng.choice([1, rng.uniform(0.75, 1.25)])
    spare = [page.reduced.shape[1] * zoom - WIDTH, page.reduced.shape[0] * zoom - HEIGHT]
    x, y = (round(-room * rng.random()) for room in spare)
    move = np.array([[zoom, 0, x + (zoom - 1) / 2], [0, zoom, y + (zoom - 1) / 2]])
    picture = damaged(cv2.warpAffine(page.reduced, move, (WIDTH, HEIGHT)), rng)
    scale = zoom / REDUCTION

    def as_detected(role: str, box: Box) -> tuple[str, Box]:
        sides = (side + rng.gauss(0, 1) for side in (box.x, box.y, box.right, box.bottom))
        return role, Box.between(*(side * scale for side in sides)).moved(x, y)

    found = [as_detected(*element) for element in page.elements if rng.random() < 0.97]
    is_symbol = np.zeros((HEIGHT // STRIDE, WIDTH // STRIDE), np.float32)
    weight, corners = np.zeros_like(is_symbol), np.zeros((*is_symbol.shape, 4), np.float32)
    for group, symbol in page.groups:
        cells = symbol.scaled(scale).moved(x, y)
        column, row = (side // STRIDE for side in cells.centre)
        if 0 <= column < is_symbol.shape[1] and 0 <= row < is_symbol.shape[0]:
            # The cells around the middle learn the box too, and are not blamed for proposing it.
            near = Box(column, row, 1, 1).grown(*(max(1, side // (4 * STRIDE)) for side in cells[2:])).slices
            corners[near] = np.array([group.x, group.y, group.right, group.bottom]) * scale + [x, y, x, y]
            weight[near] = 1 / weight[near].size
            is_symbol[row, column] = 1
    corners = corners.clip(0, [WIDTH, HEIGHT] * 2).astype(np.float32)
    screen = np.dstack([picture, colormap(found, picture.shape)])
    return {"screen": screen, "is_symbol": is_symbol.ravel(), "weight": weight.ravel(), "box": corners.reshape(-1, 4)}


def batches(pages: list[Page], size: int, seed: int) -> Iterator[dict[str, Tensor]]:
    rng = random.Random(seed)
    chances = [min(len(page.groups), 6) + 1.5 for page in pages]
    while True:
        samples = [sample(page, rng) for page in rng.choices(pages, chances, k=size)]
        yield {name: torch.from_numpy(np.stack([one[name] for one in samples])) for name in samples[0]}

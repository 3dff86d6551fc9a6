"""Finds widgets and lines of text with the element detector."""

from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..schema.elements import LINE_ROLES, TOGGLE_ROLES, Element, Pixels
from ..schema.geometry import Box
from . import runtime
from .channels import FLAGS, LABEL_STRIDE, PLANES, REACH, SIZE_MULTIPLE, STRIDE
from .edges import snapped

WEIGHTS = Path(__file__).with_name("weights") / "elements.onnx"
USUAL_LINE_HEIGHT = 17
LARGE_LINE_HEIGHT = 25  # from here on, the detector does better on a reduced image
LEAST_CONFIDENCE = {"widget": 0.62, "content": 0.55}
DOUBTFUL = (0.25, 0.75)
PRESSED = {"button", "checkbox", "radio", "tab", "combobox", "textfield"}
SNAPS = {"button": 2, "textfield": 3, "combobox": 2, "progress": 3, "image": 6}  # how far a side may move

Floats = NDArray[np.floating[Any]]


@dataclass
class Blob:
    """Neighbouring cells that see one box."""

    box: Box
    weight: float
    confidence: float
    logits: Floats


class Detection(NamedTuple):
    elements: list[Element]
    zoom: float  # how much larger than usual the screen is drawn


class Detector:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._model = runtime.load(weights, runtime.cores())

    def detect(self, pixels: Pixels) -> Detection:
        elements, zoom = self._detect(pixels), 1.0
        heights = [element.box.height for element in elements if element.role in LINE_ROLES]
        if heights and median(heights) >= LARGE_LINE_HEIGHT:
            zoom = median(heights) / USUAL_LINE_HEIGHT
            size = [max(1, round(side / zoom)) for side in pixels.shape[1::-1]]
            reduced = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
            elements = [replace(element, box=element.box.scaled(zoom)) for element in self._detect(reduced)]
        return Detection([_on_edges(pixels, element, zoom) for element in elements], zoom)

    def _detect(self, pixels: Pixels) -> list[Element]:
        height, width = pixels.shape[:2]
        padding = [-(side + 8) % SIZE_MULTIPLE + 8 for side in (height, width)]
        padded = cv2.copyMakeBorder(pixels, 0, padding[0], 0, padding[1], cv2.BORDER_REPLICATE)
        cores, edges, labels = self._model.run(None, {"image": padded})
        elements = []
        for plane, (roles, least) in enumerate(zip(PLANES, LEAST_CONFIDENCE.values(), strict=True)):
            own, labels = np.split(labels, [len(roles + FLAGS)])
            blobs = [blob for core in _apart(cores[plane], own, roles) for blob in _blobs(core, edges[plane], own)]
            for blob in _merged(blobs, len(roles)):
                box = blob.box.overlap(Box(0, 0, width, height))
                element = _element(blob, box, roles)
                is_sliver = min(box.width, box.height) < (7 if element.role in PRESSED else 2) or box.height < 4
                if blob.confidence >= least and not is_sliver:
                    elements.append(element)
        return elements


def _on_edges(pixels: Pixels, element: Element, zoom: float) -> Element:
    reach = SNAPS.get(element.role)
    return replace(element, box=snapped(pixels, element.box, round(reach * zoom))) if reach else element


def _sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _apart(core: Floats, labels: Floats, roles: tuple[str, ...]) -> list[Floats]:
    """A control on a picture would fuse with it, so the cells of the two kinds are connected apart."""
    if "image" not in roles:
        return [core]
    step = LABEL_STRIDE // STRIDE
    is_picture = (labels[: len(roles)].argmax(axis=0) == roles.index("image")).repeat(step, 0).repeat(step, 1)
    return [np.where(is_picture, -np.inf, core), np.where(is_picture, core, -np.inf)]


def _blobs(core: Floats, edges: Floats, labels: Floats) -> list[Blob]:
    """Each cell votes on its box's edges, and counts for more the nearer it is to that edge."""
    count, blob_map = cv2.connectedComponents((core > -0.2).astype(np.uint8), connectivity=4)
    rows, columns = np.nonzero(blob_map)
    if not len(rows):
        return []
    order = np.argsort(blob_map[rows, columns], kind="stable")
    rows, columns = rows[order], columns[order]
    starts = np.searchsorted(blob_map[rows, columns], np.arange(1, count))
    score = _sigmoid(core[rows, columns])
    reach = edges[:, rows, columns].clip(-STRIDE, REACH)
    votes = (np.stack([columns, rows, columns, rows]) + 0.5) * STRIDE + reach * np.array([[-1], [-1], [1], [1]])
    # By position, not by predicted distance: inside a large empty field, predictions are guesses.
    outwards = np.stack([-columns, -rows, columns, rows])
    outermost = np.repeat(np.maximum.reduceat(outwards, starts, axis=1), np.diff([*starts, len(rows)]), axis=1)
    trust = score**2 * np.exp(outwards - outermost)
    sides = np.add.reduceat(votes * trust, starts, axis=1) / np.add.reduceat(trust, starts, axis=1)
    weights = np.add.reduceat(score, starts)
    step = LABEL_STRIDE // STRIDE
    logits = np.add.reduceat(labels[:, rows // step, columns // step] * score, starts, axis=1) / weights
    confidences = np.add.reduceat(score**2, starts) / weights
    return [
        Blob(Box.between(*sides[:, index].tolist()), float(weights[index]), float(confidences[index]), logits[:, index])
        for index in range(count - 1)
    ]


def _merged(blobs: list[Blob], role_count: int) -> list[Blob]:
    """Weighted NMS: pieces of one box, whose core has a gap, are joined."""
    kept: list[Blob] = []
    corners = np.zeros((len(blobs), 4), int)
    for blob in sorted(blobs, key=lambda blob: -blob.weight):
        box = blob.box
        left, top, right, bottom = corners[: len(kept)].T
        for index in np.flatnonzero(
            (left < box.right) & (box.x < right) & (top < box.bottom) & (box.y < bottom)
        ).tolist():
            other = kept[index]
            shared = box.shared_with(other.box)
            same_role = blob.logits[:role_count].argmax() == other.logits[:role_count].argmax()
            if shared > 0.4 and (same_role or box.area > 0.5 * other.box.area):
                total = blob.weight + other.weight
                other.logits = (other.logits * other.weight + blob.logits * blob.weight) / total
                other.box, other.weight = Box.around([other.box, box]), total
                break
        else:
            index = len(kept)
            kept.append(blob)
        box = kept[index].box
        corners[index] = box.x, box.y, box.right, box.bottom
    return kept


def _element(blob: Blob, box: Box, roles: tuple[str, ...]) -> Element:
    role = roles[int(blob.logits[: len(roles)].argmax())]
    chances = dict(zip(FLAGS, _sigmoid(blob.logits[len(roles) :]).tolist(), strict=True))
    states = frozenset(flag for flag, chance in chances.items() if chance > 0.5)
    unsure = role in TOGGLE_ROLES and DOUBTFUL[0] < chances["checked"] < DOUBTFUL[1]
    doubts = frozenset({"state"} if unsure else ())
    return Element(role, box, states, confidence=blob.confidence, doubts=doubts, disabled_chance=chances["disabled"])

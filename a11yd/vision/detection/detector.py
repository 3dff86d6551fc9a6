"""Finds widgets and lines of text with the element detector."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, TOGGLE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Doubt, Role, State
from .. import runtime
from .blank_space import WithoutBlankSpace
from .edges import snapped
from .model_outputs import FLAGS, LABEL_STRIDE, PLANES, REACH, SIZE_MULTIPLE, STRIDE

LARGE_WINDOW = 2_500_000  # pixels; a larger one is probably enlarged
SAMPLE = Box(0, 0, 632, 376)
USUAL_LINE_HEIGHT = 17
LARGE_LINE_HEIGHT = 25  # from here on, the detector does better on a reduced image
LEAST_CONFIDENCE = {"widget": 0.62, "content": 0.55}
DOUBTFUL = (0.25, 0.75)
PRESSED = {Role.BUTTON, Role.CHECKBOX, Role.RADIO, Role.TAB, Role.COMBOBOX, Role.TEXTFIELD}
SNAPS = {
    Role.BUTTON: 2,
    Role.TEXTFIELD: 3,
    Role.COMBOBOX: 2,
    Role.PROGRESS: 3,
    Role.IMAGE: 6,
}  # how far a side may move

Floats = NDArray[np.floating[Any]]


@dataclass
class Blob:
    """Neighbouring cells that see one box."""

    box: Box
    weight: float
    confidence: float
    logits: Floats


class Detection(NamedTuple):
    """What was found, and the scale at which the picture is drawn."""

    elements: list[Element]
    zoom: float  # how much larger than usual the screen is drawn


class Detector:
    """Runs the model, and turns its cells into boxes."""

    def __init__(self, threads: int, weights: Path = runtime.WEIGHTS / "elements.onnx") -> None:
        self._model = runtime.load(weights, threads)

    def detect(self, pixels: Pixels) -> Detection:
        whole = Box.of(pixels.shape)
        if whole.area > LARGE_WINDOW and (zoom := _zoom(self._detect(pixels[_busiest(pixels).slices]), 5)) > 1:
            return Detection(self.detect_in(pixels, whole, zoom), zoom)
        elements = self._detect(pixels)
        if (zoom := _zoom(elements, 1)) > 1:
            return Detection(self.detect_in(pixels, whole, zoom), zoom)
        return Detection([_on_edges(pixels, element, 1) for element in elements], 1)

    def detect_in(self, pixels: Pixels, area: Box, zoom: float) -> list[Element]:
        crop = pixels[area.slices]
        if zoom > 1:
            size = [max(1, round(side / zoom)) for side in area[2:]]
            crop = np.asarray(cv2.resize(crop, size, interpolation=cv2.INTER_AREA), np.uint8)
        boxes = ((element, element.box.scaled(zoom).moved(area.x, area.y)) for element in self._detect(crop))
        return [_on_edges(pixels, replace(element, box=box.overlap(area)), zoom) for element, box in boxes]

    def _detect(self, pixels: Pixels) -> list[Element]:
        squeezed = WithoutBlankSpace(pixels)
        return [replace(element, box=squeezed.restored(element.box)) for element in self._run(squeezed.pixels)]

    def _run(self, pixels: Pixels) -> list[Element]:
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


def _zoom(elements: list[Element], least_lines: int) -> float:
    heights = [element.box.height for element in elements if element.role in LINE_ROLES]
    is_large = len(heights) >= least_lines and median(heights) >= LARGE_LINE_HEIGHT
    return median(heights) / USUAL_LINE_HEIGHT if is_large else 1


def _busiest(pixels: Pixels) -> Box:
    """The part with the most detail, which is enough to tell how large a window's text is."""
    step = 8
    rows = pixels[::step, :, 1]
    detail = cv2.resize(cv2.absdiff(rows[:, 1:], rows[:, :-1]), None, fx=1 / step, fy=1, interpolation=cv2.INTER_AREA)
    sums = cv2.boxFilter(detail, cv2.CV_32F, (SAMPLE.width // step, SAMPLE.height // step), anchor=(0, 0),
                         borderType=cv2.BORDER_CONSTANT)  # fmt: skip
    x, y = cv2.minMaxLoc(sums)[3]
    return SAMPLE.moved(x * step, y * step)


def _on_edges(pixels: Pixels, element: Element, zoom: float) -> Element:
    reach = SNAPS.get(element.role)
    return replace(element, box=snapped(pixels, element.box, round(reach * zoom))) if reach else element


def _sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _apart(core: Floats, labels: Floats, roles: tuple[Role, ...]) -> list[Floats]:
    """A control on a picture would fuse with it, so the cells of the two kinds are connected apart."""
    if Role.IMAGE not in roles:
        return [core]
    step = LABEL_STRIDE // STRIDE
    is_picture = (labels[roles.index(Role.IMAGE)] >= labels[: len(roles)].max(axis=0)).repeat(step, 0).repeat(step, 1)
    return [np.where(is_picture, -np.inf, core), np.where(is_picture, core, -np.inf)]


def _blobs(core: Floats, edges: Floats, labels: Floats) -> list[Blob]:
    """Each cell votes on its box's edges, and counts for more the nearer it is to that edge."""
    inside = core > -0.2
    count, blob_map = cv2.connectedComponents(inside.view(np.uint8), connectivity=4)
    rows, columns = np.nonzero(inside)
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


def _element(blob: Blob, box: Box, roles: tuple[Role, ...]) -> Element:
    role = roles[int(blob.logits[: len(roles)].argmax())]
    chances = dict(zip(FLAGS, _sigmoid(blob.logits[len(roles) :]).tolist(), strict=True))
    states = frozenset(flag for flag, chance in chances.items() if chance > 0.5)
    unsure = role in TOGGLE_ROLES and DOUBTFUL[0] < chances[State.CHECKED] < DOUBTFUL[1]
    doubts = frozenset({Doubt.STATE} if unsure else ())
    return Element(
        role, box, states, confidence=blob.confidence, doubts=doubts, disabled_chance=chances[State.DISABLED]
    )

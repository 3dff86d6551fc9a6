"""Finds semantic groups: an icon, a picture or a mark, with the words that belong to it."""

from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path

import cv2
import numpy as np

from ..schema.elements import LINE_ROLES, SYMBOL_ROLES, Element, Pixels
from ..schema.geometry import Box
from ..schema.roles import Role
from ..schema.spatial_index import SpatialIndex
from . import runtime
from .detection.edges import inked

REDUCTION = 2
SIZE_MULTIPLE, LEAST_SIZE = 32, 96
LEAST_CONFIDENCE = 0.45


def colormap(boxes: Iterable[tuple[str, Box]], shape: tuple[int, ...]) -> Pixels:
    """One channel each for symbols, other widgets and text."""
    canvas = np.zeros((*shape[:2], 3), np.uint8)
    for role, box in boxes:
        canvas[(*box.slices, 2 if role in LINE_ROLES else 0 if role in SYMBOL_ROLES else 1)] = 255
    return canvas


def model_input(pixels: Pixels, boxes: list[tuple[str, Box]], scale: float) -> Pixels:
    """The reduced screen and its colormap, as six channels."""
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    if scale == 1 / REDUCTION and min(pixels.shape[:2]) > 1:  # an exact half is ten times as fast
        size = [side // REDUCTION for side in pixels.shape[1::-1]]
        pixels = pixels[: size[1] * REDUCTION, : size[0] * REDUCTION]
    reduced = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    return np.dstack([reduced, colormap(((role, box.scaled(scale)) for role, box in boxes), reduced.shape)])


class Grouper:
    """Runs the group detector, and fits its boxes to their members."""

    def __init__(self, threads: int, weights: Path = runtime.WEIGHTS / "groups.onnx") -> None:
        self._load = partial(runtime.load, weights, threads)

    @cached_property
    def _model(self) -> runtime.Model:
        """It is slow to load, and many windows have nothing to group."""
        return self._load()

    def group(self, pixels: Pixels, elements: list[Element], zoom: float = 1) -> list[Element]:
        """`zoom` is how much larger than usual the screen is drawn."""
        if not any(element.role in SYMBOL_ROLES for element in _free(elements)):
            return []
        return settled(pixels, elements, self.propose(pixels, elements, zoom))

    def propose(self, pixels: Pixels, elements: list[Element], zoom: float = 1) -> list[Element]:
        """The model's own boxes, the surest first."""
        screen = model_input(pixels, [(element.role, element.box) for element in elements], 1 / zoom / REDUCTION)
        padding = [(0, max(LEAST_SIZE - side, -side % SIZE_MULTIPLE)) for side in screen.shape[:2]]
        corners, scores = self._model.run(None, {"screen": np.pad(screen, [*padding, (0, 0)])})
        groups: list[Element] = []
        for index in np.argsort(-scores)[: np.count_nonzero(scores >= LEAST_CONFIDENCE)]:
            box = Box.between(*(corners[index] * zoom * REDUCTION).tolist())
            if all(box.shared_with(other.box) < 0.5 for other in groups):
                groups.append(Element(Role.GROUP, box, confidence=float(scores[index])))
        return groups


def settled(pixels: Pixels, elements: list[Element], proposals: list[Element]) -> list[Element]:
    """Each proposal takes one symbol and the free lines in it, and then hugs their ink."""
    free, groups = _free(elements), []
    for proposal in proposals:
        reach = proposal.box.grown(3, 3)
        inside = [element for element in free if element.box.share_in(reach) > 0.45]
        symbols = [element for element in inside if element.role in SYMBOL_ROLES]
        if symbols:
            symbol = max(symbols, key=lambda element: element.box.area)
            lines = [line for line in inside if line.role in LINE_ROLES and line.box.share_in(symbol.box) < 0.6]
            if lines:
                # Words farther along the row are another column's.
                first = min((line.box for line in lines), key=lambda line: Box.around([line, symbol.box]).area)
                lines = [line for line in lines if line.box.x < first.right and first.x < line.box.right]
                if symbol.box.height < 1.3 * first.height and symbol.box.level_with(first):
                    lines = [line for line in lines if line.box.level_with(first)]  # the rest are the next rows
                inks = [part.box if part.role == Role.IMAGE else inked(pixels, part.box) for part in [symbol, *lines]]
                groups.append(Element(Role.GROUP, Box.around(inks), confidence=proposal.confidence))
                taken = {id(part) for part in (symbol, *lines)}
                free = [element for element in free if id(element) not in taken]
    return groups


def _free(elements: list[Element]) -> list[Element]:
    """The symbols and lines that are on no control."""
    widgets = SpatialIndex(elements, (Role.BUTTON, Role.TAB, Role.TEXTFIELD, Role.COMBOBOX))
    roles = LINE_ROLES | SYMBOL_ROLES
    return [element for element in elements if element.role in roles and not widgets.under(element.box.centre)]

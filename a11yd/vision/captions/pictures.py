"""Which of a window's elements deserve a caption. Given anything else, the model would invent one."""

from collections.abc import Callable, Sequence

import numpy as np

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.nodes import CONTROLS
from ...schema.roles import Role

LEAST_CONFIDENCE = 0.75
SMALLEST_SIDE = 60  # of anything smaller, the model makes things up
MOST_TEXT = 0.3  # of its area
MOST_CONTROLS = 2  # with more on it, it is a backdrop
LEAST_DETAIL = 0.06  # the share of its pixels that differ from a neighbour; a wash has none
LEAST_COLOURS = 12


def captioned(
    pixels: Pixels, elements: list[Element], caption: Callable[[Pixels], str], moving: Sequence[Box] = ()
) -> list[Element]:
    return [
        replace(element, text=caption(pixels[element.box.slices]))
        if _is_picture(pixels, element, elements) and not any(map(element.box.touches, moving))
        else element
        for element in elements
    ]


def _is_picture(pixels: Pixels, element: Element, elements: list[Element]) -> bool:
    box = element.box
    if (
        element.role != Role.IMAGE
        or element.confidence < LEAST_CONFIDENCE
        or min(box.width, box.height) < SMALLEST_SIDE
    ):
        return False
    on_it = [other for other in elements if box.contains(other.box.centre)]
    text = sum(other.box.area for other in on_it if other.role in LINE_ROLES)
    if text > MOST_TEXT * box.area or sum(other.role in CONTROLS for other in on_it) > MOST_CONTROLS:
        return False
    step = max(1, min(box.width, box.height) // 64)
    sample = pixels[box.grown(-2, -2).slices][::step, ::step].astype(np.int16)
    detail = (np.abs(sample[1:, 1:] - sample[:-1, :-1]).max(axis=2) > 8).mean()
    colours = np.unique(sample // 8 @ [1024, 32, 1], return_counts=True)[1]
    return bool(detail >= LEAST_DETAIL and (colours > colours.sum() / 1000).sum() >= LEAST_COLOURS)

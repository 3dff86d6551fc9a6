"""Finds the boxes that rules and changes of shade mark off."""

import cv2
import numpy as np

from ..schema.elements import LINE_ROLES, Element, Pixels
from ..schema.geometry import Box

LEAST_STEP = 5  # of 255
SHORTEST_RULE = 22
SMALLEST = Box(0, 0, 60, 26)


def panels(pixels: Pixels, elements: list[Element], zoom: float = 1) -> list[Element]:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    length = round(SHORTEST_RULE * zoom)
    across, down = (_rules(grey, step, length) for step in ((1, 0), (0, 1)))
    for element in elements:
        if element.role in LINE_ROLES:
            _bridge(across, element.box)
        elif element.role == "image":
            across[element.box.grown(-3, -3).slices] = down[element.box.grown(-3, -3).slices] = 0
    # Walls are thickened until they meet across rounded corners.
    thickness = 2 * round(3 * zoom) + 1
    walls = cv2.dilate(cv2.bitwise_or(across, down), np.ones((thickness, thickness), np.uint8))
    outlines, nesting = cv2.findContours(1 - walls, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    widgets = [
        element.box for element in elements if element.role not in LINE_ROLES and "multiline" not in element.states
    ]
    whole, found = Box(0, 0, pixels.shape[1], pixels.shape[0]), []
    for outline, (_, _, _, parent) in zip(outlines, nesting[0] if outlines else [], strict=True):
        box = Box(*cv2.boundingRect(outline)).grown(thickness // 2, thickness // 2).overlap(whole)
        if parent < 0 and box.width >= SMALLEST.width and box.height >= SMALLEST.height:
            is_rectangle = cv2.contourArea(cv2.convexHull(outline)) > 0.9 * (box.width - thickness) * (
                box.height - thickness
            )
            if is_rectangle and box != whole and all(box.iou(widget) < 0.7 for widget in widgets):
                found.append(Element("panel", box))
    return found


def _rules(grey: cv2.typing.MatLike, step: tuple[int, int], length: int) -> cv2.typing.MatLike:
    """Where the shade changes, along at least `length` pixels, in the direction of `step`."""
    rows, columns = step
    change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1 + 2 * rows, 1 + 2 * columns), np.uint8))
    along = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1 + 2 * columns, 1 + 2 * rows), np.uint8))
    straight = ((change >= LEAST_STEP) & (along <= change // 3)).astype(np.uint8)
    return cv2.morphologyEx(
        straight, cv2.MORPH_OPEN, np.ones((length if columns else 1, length if rows else 1), np.uint8)
    )


def _bridge(across: cv2.typing.MatLike, title: Box) -> None:
    """A frame's title interrupts its top rule."""
    after = across[Box(title.right + 2, title.y + 2, title.height, title.height - 4).slices]
    if after.size and after.any() and not across[title.grown(0, -2).slices].any():
        row = title.y + 2 + int(after.sum(axis=1).argmax())
        across[row, max(0, title.x - title.height) : title.right + title.height] = 1

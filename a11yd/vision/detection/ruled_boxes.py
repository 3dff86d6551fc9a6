"""Finds the boxes that rules and changes of shade mark off."""

import cv2
import numpy as np

from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role, State
from ..colours import Grey, grey_of

LEAST_STEP = 5  # of 255
SHORTEST_RULE = 22
SMALLEST = Box(0, 0, 60, 26)


def rules_of(pixels: Pixels, zoom: float = 1) -> Grey:
    """Two masks of where the shade changes along a straight line: across, and down."""
    grey, length = grey_of(pixels), round(SHORTEST_RULE * zoom)
    steps = [cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones(shape, np.uint8)) for shape in ((3, 1), (1, 3))]
    rules = np.empty((2, *grey.shape), np.uint8)
    for rule, change, along, shape in zip(rules, steps, steps[::-1], ((1, length), (length, 1)), strict=True):
        straight = (change >= LEAST_STEP) & (along <= change // 3)
        cv2.morphologyEx(straight.view(np.uint8), cv2.MORPH_OPEN, np.ones(shape, np.uint8), rule)
    return rules


def updated_rules(rules: Grey, pixels: Pixels, changed: list[Box], zoom: float) -> Grey:
    rules, reach = rules.copy(), round(SHORTEST_RULE * zoom) + 2
    for region in changed:
        affected = region.grown(reach, reach).overlap(Box.of(pixels.shape))
        seen = affected.grown(reach, reach).overlap(Box.of(pixels.shape))
        rules[:, *affected.slices] = rules_of(pixels[seen.slices], zoom)[:, *affected.moved(-seen.x, -seen.y).slices]
    return rules


def panels(rules: Grey, elements: list[Element], zoom: float = 1) -> list[Element]:
    across, down = rules.copy()
    for element in elements:
        if element.role in LINE_ROLES:
            _bridge(across, element.box)
        elif element.role == Role.IMAGE:
            across[element.box.grown(-3, -3).slices] = down[element.box.grown(-3, -3).slices] = 0
    # Walls are thickened until they meet across rounded corners.
    thickness = 2 * round(3 * zoom) + 1
    walls = cv2.dilate(cv2.bitwise_or(across, down), np.ones((thickness, thickness), np.uint8))
    outlines, nesting = cv2.findContours(1 - walls, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    widgets = [
        element.box for element in elements if element.role not in LINE_ROLES and State.MULTILINE not in element.states
    ]
    whole, found = Box.of(across.shape), []
    for outline, (_, _, _, parent) in zip(outlines, nesting[0] if outlines else [], strict=True):
        box = Box(*cv2.boundingRect(outline)).grown(thickness // 2, thickness // 2).overlap(whole)
        if parent < 0 and box.width >= SMALLEST.width and box.height >= SMALLEST.height:
            is_rectangle = cv2.contourArea(cv2.convexHull(outline)) > 0.9 * (box.width - thickness) * (
                box.height - thickness
            )
            if is_rectangle and box != whole and all(box.iou(widget) < 0.7 for widget in widgets):
                found.append(Element(Role.PANEL, box))
    return found


def _bridge(across: Grey, title: Box) -> None:
    """A frame's title interrupts its top rule."""
    after = across[Box(title.right + 2, title.y + 2, title.height, title.height - 4).slices]
    if np.count_nonzero(after) and not np.count_nonzero(across[title.grown(0, -2).slices]):
        row = title.y + 2 + int(after.sum(axis=1).argmax())
        across[row, max(0, title.x - title.height) : title.right + title.height] = 1

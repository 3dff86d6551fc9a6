"""Finds the pointer of a knob where the detector has not: the one direction in which its face differs."""

import itertools

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.elements import Element, Pixels
from ...schema.geometry import Box
from ...schema.knobs import handle_at, is_knob
from ...schema.roles import Role
from ..colours import grey_of

ANGLES, RINGS = 120, 20
FACE = slice(7, 15)  # the rings between a hub and a scale
LEAST_CONTRAST = 14
RIVAL = 0.55


def with_pointers(pixels: Pixels, found: list[Element]) -> list[Element]:
    thumbs = [element.box for element in found if element.role == Role.THUMB]
    knobs = [
        element.box
        for element in found
        if element.role == Role.SLIDER
        and is_knob(element.box)
        and not any(element.box.contains(t.centre) for t in thumbs)
    ]
    return found + [Element(Role.THUMB, box) for knob in knobs if (box := _pointer(pixels, knob))]


def _pointer(pixels: Pixels, knob: Box) -> Box | None:
    area = knob.grown(6, 6).overlap(Box.of(pixels.shape))
    grey, radius = grey_of(pixels[area.slices]).astype(np.float32), min(knob[2:]) / 2
    x, y = knob.x - area.x + knob.width / 2, knob.y - area.y + knob.height / 2
    nudges = np.linspace(-0.25, 0.25, 9) * radius
    # Its true middle is where the rings are most even.
    faces = (_oddness(grey, (x + dx, y + dy), radius) for dx, dy in itertools.product(nudges, nudges))
    oddness = min(faces, key=lambda face: float(face.mean()))
    strengths = np.sort(oddness[:, FACE], axis=1)[:, :-2].mean(axis=1)
    peak = int(strengths.argmax())
    around = np.roll(strengths, ANGLES // 12 - peak)
    if strengths[peak] < LEAST_CONTRAST or around[ANGLES // 6 :].max() > RIVAL * strengths[peak]:
        return None
    x, y = handle_at(knob, 2 * np.pi * (peak / ANGLES + 0.25))  # the polar picture begins at the right
    return Box.between(x - 2.25, y - 2.25, x + 2.25, y + 2.25)


def _oddness(grey: NDArray[np.float32], centre: tuple[float, float], radius: float) -> NDArray[np.float32]:
    """For each angle and ring, how far it is from the ring's usual shade."""
    polar = cv2.warpPolar(grey, (RINGS, ANGLES), centre, radius, cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS)
    return np.asarray(np.abs(polar - np.sort(polar, axis=0)[ANGLES // 2]), np.float32)

"""The geometry of a knob. An angle is in radians, clockwise from the top."""

import math

from .geometry import Box

SWEEP = math.radians(270)  # of nearly all knobs, with the gap at the bottom
HANDLE_REACH = 0.3  # from the middle to the handle, in diameters


def is_knob(slider: Box) -> bool:
    return max(slider.width, slider.height) < 1.4 * min(slider.width, slider.height)


def handle_at(knob: Box, angle: float) -> tuple[float, float]:
    reach = HANDLE_REACH * knob.width
    return knob.x + knob.width / 2 + reach * math.sin(angle), knob.y + knob.height / 2 - reach * math.cos(angle)


def angle_of(share: float) -> float:
    """`share` is how far it is turned, from 0 to 1."""
    return (share - 0.5) * SWEEP


def share_of(knob: Box, handle: Box) -> float:
    right = handle.x + handle.right - knob.x - knob.right
    up = knob.y + knob.bottom - handle.y - handle.bottom
    return min(1, max(0, 0.5 + math.atan2(right, up) / SWEEP))

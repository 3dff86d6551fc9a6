"""Exact labels from a toolkit's regions and the difference between a shot's two pictures."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from a11yd.schema.geometry import Box
from a11yd.vision.detection.model_outputs import CONTENTS, FLAGS, WIDGETS

from .toolkits.base import Rect, Region, Shot

MARKS = ("checkbox", "radio", "icon")  # their regions hold words too, so they are cut down to their ink


@dataclass
class Label:
    """One widget or line on a screen."""

    role: str
    box: Rect
    states: list[str]


def label(shot: Shot) -> list[Label]:
    pixels = np.asarray(shot.plain).astype(np.int16)
    regions = [region for region in shot.regions if min(region.box[2:]) > 2]
    lines = _lines(pixels, np.asarray(shot.struck), regions, shot.font_size)
    labels = list(lines)
    for region in regions:
        box = _mark(pixels, region, lines) if region.role in MARKS else region.box
        if box and region.role in (*WIDGETS, "thumb", "cover"):
            labels.append(Label(region.role, box, _visible_states(region, lines)))
    if shot.ungrouped:
        ink = (np.abs(pixels - np.asarray(shot.ungrouped)).max(axis=2) > 24).astype(np.uint8)
        groups = [region.box for region in regions if region.role == "group"]
        labels += [Label("group", _inked(ink, box), []) for box in groups if _is_whole(box, labels)]
    return [found for found in labels if holds((0, 0, *shot.plain.size), found.box) and min(found.box[2:]) > 0]


def _inked(ink: NDArray[np.uint8], box: Rect) -> Rect:
    area = Box.between(max(0, box[0]), max(0, box[1]), box[0] + box[2], box[1] + box[3])
    return Box(*cv2.boundingRect(ink[area.slices])).moved(area.x, area.y)


def _is_whole(group: Rect, labels: list[Label]) -> bool:
    """The edge of the screen can cut off a group's words, or its picture."""
    return len({found.role in CONTENTS for found in labels if holds(group, found.box)}) == 2


def holds(outer: Rect, inner: Rect) -> bool:
    """Whether the centre of one box is in the other."""
    x, y = inner[0] + inner[2] / 2, inner[1] + inner[3] / 2
    return outer[0] <= x < outer[0] + outer[2] and outer[1] <= y < outer[1] + outer[3]


def _visible_states(region: Region, lines: list[Label]) -> list[str]:
    shown = set[str](FLAGS) - {"placeholder"}
    if not any("password" in line.states and holds(region.box, line.box) for line in lines):
        shown.remove("password")
    if region.role != "tab":
        shown.remove("selected")
    if region.role not in ("textfield", "combobox"):
        shown.remove("focused")
    return sorted(shown.intersection(region.states))


def _lines(plain: NDArray[np.int16], struck: NDArray[np.uint8], regions: list[Region], size: float) -> list[Label]:
    changed = (np.abs(plain - struck).max(axis=2) > 3).astype(np.uint8)
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8))
    strokes = sorted(cv2.connectedComponentsWithStats(joined)[2][1:, :4].tolist())
    regions = sorted(regions, key=lambda region: (region.box[2] * region.box[3], region.role not in CONTENTS))
    regions = [region for region in regions if region.role not in ("thumb", "slider", "group", "image", "cover")]
    outside = Region("text", (0, 0, 0, 0), [])
    lines: list[tuple[Region, list[float]]] = []
    for x, y, width, height in strokes:
        if height > 4:
            continue
        owner = next((region for region in regions if holds(region.box, (x, y, width, height))), outside)
        middle, em = y + height / 2, owner.font_size or size
        for other, span in lines:
            if other is owner and abs(span[2] - middle) < 2.5 and x - span[1] < 0.8 * em:
                span[1] = max(span[1], x + width)
                break
        else:
            lines.append((owner, [x, x + width, middle]))
    # Tk redraws a shortcut letter's underline too, just below the stroke.
    return [
        _line(owner, span, owner.font_size or size)
        for owner, span in lines
        if span[1] - span[0] > 2
        and not any(above[0] - 2 <= span[0] < above[1] and 0 < span[2] - above[2] < 0.75 * size for _, above in lines)
    ]


def _line(owner: Region, span: list[float], em: float) -> Label:
    left, right, middle = span
    states = {"disabled", "password", "placeholder"} | ({"selected"} if owner.role in CONTENTS else set())
    role = owner.role if owner.role in CONTENTS else "text"
    return Label(role, (left, middle - 0.65 * em, right - left, 1.2 * em), sorted(states.intersection(owner.states)))


def _mark(pixels: NDArray[np.int16], region: Region, lines: list[Label]) -> Rect | None:
    """The ink to the left of a region's words."""
    x, y, width, height = (max(0, round(side)) for side in region.box)
    if "exact" in region.states:
        return region.box
    right = min([x + width, *(round(line.box[0]) - 1 for line in lines if holds(region.box, line.box))])
    patch = pixels[y : y + height, x : max(x, right)]
    if min(patch.shape[:2]) < 6:
        return None
    rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1], patch[:, -2]])
    ink = (np.abs(patch - np.median(rim, axis=0)).max(axis=2) > 9).astype(np.uint8)
    blots = cv2.connectedComponentsWithStats(ink)[2][1:, :4]
    # Focus rings and highlights run to the patch's right edge; a mark does not.
    blots = blots[(blots[:, 2:].min(axis=1) > 2) & (blots[:, 0] + blots[:, 2] < patch.shape[1] + (right == x + width))]
    if len(blots):
        (left, top), (end, bottom) = blots[:, :2].min(axis=0), (blots[:, :2] + blots[:, 2:]).max(axis=0)
        side = max(end - left, bottom - top, 12)
        if side < 1.3 * height:
            return x + float(left + end - side) / 2, y + float(top + bottom - side) / 2, float(side), float(side)
    side = min(16, height)
    shown = right - x < 30 and ((region.role != "icon" and "checked" in region.states) or ink.mean() > 0.12)
    return ((x + right - side) / 2, y + (height - side) / 2, side, side) if shown else None

"""Finds what a change has made stand out.

A highlight may be a fill, a ring, another colour of text or a pointer beside it. Each of them turns common colours into
rare ones, and does the reverse where it leaves.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from ...schema.elements import Element, Pixels, is_legible
from ...schema.geometry import Box
from ...schema.highlights import HighlightChange
from ..colours import distances, ground_of, middle
from ..pixel_diff import merged, regions_of

SURROUNDINGS = 100  # pixels around a change, whose colours tell what is common
LEAST_RECOLOURING = 45  # of 255
BLUR = 9
RIM = 3  # pixels beyond a change, at which its ground is taken
LEAST_GAIN = 0.06  # in the logarithm of a colour's share, after blurring


def highlight_changes(
    before: Pixels, after: Pixels, changed: list[Box], elements: list[Element], is_on_moving_ground: bool
) -> list[HighlightChange]:
    found: list[HighlightChange] = []
    if is_on_moving_ground:
        return _recoloured(before, after, [line.box for line in elements if is_legible(line)])
    regions = merged(changed)
    for area in merged(regions, SURROUNDINGS):
        around = area.grown(SURROUNDINGS, SURROUNDINGS).slices
        colours = np.concatenate([_colours(pixels[around][::3, ::3]).ravel() for pixels in (before, after)])
        rarity = -np.log(np.bincount(colours, minlength=1 << 15).astype(np.float32) / len(colours) + 1e-3)
        for region in filter(area.touches, regions):  # each alone, or the changes of two controls would run together
            gains = rarity[_colours(after[region.slices])] - rarity[_colours(before[region.slices])]
            found += _gathered(np.pad(gains, BLUR), region.x - BLUR, region.y - BLUR)
    return [_by_its_fill(change, before, after) for change in found]


def _by_its_fill(change: HighlightChange, before: Pixels, after: Pixels) -> HighlightChange:
    """A fill that comes or goes settles the direction. Rarity can mislead, if the wallpaper has the fill's colour."""
    was_filled, is_filled = (_is_filled(pixels, change.box) for pixels in (before, after))
    if was_filled == is_filled:
        return change
    return change._replace(amount=abs(change.amount) if is_filled else -abs(change.amount))


def _is_filled(pixels: Pixels, box: Box) -> bool:
    """Whether most of a box has another colour than what lies just around it."""
    whole = Box.of(pixels.shape)
    if not (inside := box.overlap(whole)).area:
        return False
    around = ground_of(pixels[box.grown(RIM, RIM).overlap(whole).slices])
    return bool((distances(pixels[inside.slices], around) > LEAST_RECOLOURING).mean() > 0.6)


def _gathered(gains: NDArray[np.float32], x: int, y: int) -> list[HighlightChange]:
    gain = cv2.blur(gains, (BLUR, BLUR))
    return [
        HighlightChange(box.moved(x, y).grown(-BLUR / 3, -BLUR / 3), float(gain[box.slices][mask[box.slices]].sum()))
        for mask in (gain > LEAST_GAIN, gain < -LEAST_GAIN)
        for box in regions_of(mask.view(np.uint8))
    ]


def _recoloured(before: Pixels, after: Pixels, lines: list[Box]) -> list[HighlightChange]:
    """On a moving background only the lines themselves tell: by how far their colours are from the other lines'."""
    found = []
    colours = np.array([[_ink_and_ground(pixels[line.slices]) for line in lines] for pixels in (before, after)])
    for index, line in enumerate(lines):
        peers = [place for place, other in enumerate(lines) if _are_peers(line, other)]
        oddness = np.abs(colours[:, peers] - np.median(colours[:, peers], axis=1, keepdims=True)).max(axis=2)
        was, now = oddness[:, peers.index(index)].tolist()
        are_most_plain = (2 * (oddness < LEAST_RECOLOURING).sum(axis=1) > len(peers)).all()
        if len(peers) > 2 and are_most_plain and abs(now - was) > LEAST_RECOLOURING:
            found.append(HighlightChange(line, now - was))
    return found


def _are_peers(a: Box, b: Box) -> bool:
    is_aligned = min(abs(a.x - b.x), abs(a.centre[0] - b.centre[0]), abs(a.y - b.y)) < a.height / 2
    return is_aligned and abs(a.height - b.height) < a.height / 3


def _ink_and_ground(crop: Pixels) -> NDArray[np.int16]:
    ground = ground_of(crop)
    contrast = distances(crop, ground)
    return np.concatenate([middle(crop[contrast >= 0.85 * contrast.max()].T), ground]).astype(np.int16)


def _colours(crop: Pixels) -> NDArray[np.uint16]:
    """Five bits of each channel, as one number."""
    return np.asarray(cv2.cvtColor(crop, cv2.COLOR_RGB2BGR555)).view(np.uint16)[..., 0]

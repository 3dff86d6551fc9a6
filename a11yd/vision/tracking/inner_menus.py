"""Finds the menus that an app draws inside its window, as Swing does: framed boxes that come with a keyboard grab."""

import time
from typing import NamedTuple

import numpy as np

from ...schema.elements import Element, Pixels
from ...schema.frames import Frame
from ...schema.geometry import Box
from ..colours import difference
from ..pixel_diff import regions_of
from ..recogniser import Recogniser

SMALLEST = Box(0, 0, 40, 36)  # a field or a raised entry of the menu bar is lower
LONGEST_DELAY = 1.0  # seconds from the drawing of a menu until its grab is known
CORNER = 4  # pixels at each end of a border, which may be bevelled or round
LEAST_EVEN = 0.6  # of a border; the rest may be under a submenu


class InnerMenu(NamedTuple):
    """An open menu."""

    box: Box
    under: Frame  # the surface before it opened
    picture: Pixels
    elements: list[Element]  # relative to its box


class InnerMenus:
    """Those of one surface, from frame to frame."""

    def __init__(self) -> None:
        self.open: list[InnerMenu] = []  # lowest first
        self._last: Frame | None = None
        self._earlier: Frame | None = None  # before the last large change, since the grab is reported a little later
        self._changed_at = 0.0

    def follow(self, frame: Frame, changed: list[Box], may_be_open: bool, recogniser: Recogniser) -> None:
        if self._last is None or self._last.pixels.shape != frame.pixels.shape:
            self.open, self._earlier = [], None
        elif any(map(_is_large, changed)):
            self._earlier, self._changed_at = self._last, time.monotonic()
        elif time.monotonic() - self._changed_at > LONGEST_DELAY:
            self._earlier = None
        self._last, menus = frame, list(self.open) if may_be_open else []
        while menus and not _has_same_border(menus[-1], frame.pixels):
            self._earlier = menus.pop().under
        if may_be_open and self._earlier:
            box = framed_change(self._earlier.pixels, frame.pixels)
            if box and not (menus and box.share_in(menus[-1].box) > 0.5):
                menus.append(InnerMenu(box, self._earlier, frame.pixels[:0], []))
            self._earlier = None
        if menus and not np.array_equal(picture := frame.pixels[menus[-1].box.slices], menus[-1].picture):
            menus[-1] = menus[-1]._replace(picture=picture, elements=recogniser.recognise(picture.copy()).elements)
        self.open = menus


def framed_change(before: Pixels, after: Pixels) -> Box | None:
    """The box that most of the largest change fills, if it has a border. The lit entry that opened it sticks out."""
    mask = difference(before, after)
    if (region := max(regions_of(mask), key=lambda box: box.area, default=None)) is None:
        return None
    changed = mask[region.slices] > 0
    left, right = _usual_span(changed)
    top, bottom = _usual_span(changed[:, left:right].T)
    box = Box(left, top, right - left, bottom - top).moved(region.x, region.y)
    return box if _is_large(box) and all(map(_is_even, _borders(after[box.slices]))) else None


def _usual_span(changed: np.ndarray) -> tuple[int, int]:
    """Where most rows begin and end."""
    rows = changed[changed.any(axis=1)]
    return int(np.median(rows.argmax(axis=1))), changed.shape[1] - int(np.median(rows[:, ::-1].argmax(axis=1)))


def _is_large(box: Box) -> bool:
    return box.width >= SMALLEST.width and box.height >= SMALLEST.height


def _borders(picture: Pixels) -> list[Pixels]:
    return [side[CORNER:-CORNER] for side in (picture[0], picture[-1], picture[:, 0], picture[:, -1])]


def _is_even(border: Pixels) -> bool:
    return bool((border == np.median(border, axis=0)).all(axis=1).mean() > 0.9)


def _has_same_border(menu: InnerMenu, pixels: Pixels) -> bool:
    sides = zip(_borders(menu.picture), _borders(pixels[menu.box.slices]), strict=True)
    return bool(np.concatenate([(then == now).all(axis=1) for then, now in sides]).mean() > LEAST_EVEN)

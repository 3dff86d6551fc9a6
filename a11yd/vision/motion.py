"""Tells what moves by itself, such as a clock, a spinner or a video, and which of its changes are worth a look."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..schema.elements import Pixels
from ..schema.geometry import Box
from .changes import merged, regions_of
from .shades import grey_of

RESTLESS = 3  # changes in a row
REST = 2.5  # seconds without one, which end the row
TICKER = Box(0, 0, 110, 64)  # the largest change that a clock, a counter or a spinner makes
TICKER_PERIOD = 10  # seconds between looks at one
STILLNESS = 0.3  # seconds after which a moving picture is looked at again, to see whether it has stopped
NEAR = 12
BACKDROP = 0.8  # of a surface
STEADY, NOVEL, SHARP = 14, 60, 110  # of 255
LINE_HEIGHTS = range(8, 130)


@dataclass
class Stir:
    box: Box
    count: int
    changed_at: float
    looked_at: float

    @property
    def is_small(self) -> bool:
        return self.box.width <= TICKER.width and self.box.height <= TICKER.height

    def wants_a_look(self, now: float, is_prompted: bool) -> bool:
        """A large one does when it has stopped, and a small one now and then."""
        if not self.is_small:
            return now - self.changed_at > STILLNESS / 2
        is_due = is_prompted or now - self.looked_at > TICKER_PERIOD
        self.looked_at = now if is_due else self.looked_at
        return is_due


class Motion:
    def __init__(self, whole: Box) -> None:
        self._whole = whole
        self._stirs: list[Stir] = []

    def note(self, regions: list[Box], now: float, unprompted: bool) -> None:
        """Changes that may be the user's doing keep a row going, but do not begin or lengthen one."""
        self._stirs = [
            stir for stir in self._stirs if now - stir.changed_at < REST and not self._has_ended(stir, regions)
        ]
        for region in merged(regions, NEAR):
            near = self._near(region)
            if unprompted:
                self._stirs = [stir for stir in self._stirs if stir not in near]
                count = max((stir.count + (stir.changed_at < now) for stir in near), default=1)
                looked_at = min((stir.looked_at for stir in near), default=now)
                self._stirs.append(Stir(Box.around([region, *(stir.box for stir in near)]), count, now, looked_at))
            for stir in near:
                stir.changed_at = now

    def restless(self, region: Box) -> Stir | None:
        return next((stir for stir in self._near(region) if stir.count >= RESTLESS or self._is_backdrop(stir)), None)

    def _is_backdrop(self, stir: Stir) -> bool:
        """Taken to be moving from its first change on, since each scan of a moving backdrop finds other phantoms."""
        return stir.box.area > BACKDROP * self._whole.area

    def _has_ended(self, stir: Stir, regions: list[Box]) -> bool:
        """It was a new screen after all."""
        return stir.count < RESTLESS and self._is_backdrop(stir) and not any(map(stir.box.touches, regions))

    def _near(self, region: Box) -> list[Stir]:
        return [stir for stir in self._stirs if stir.box.touches(region.grown(NEAR, NEAR))]


def new_lettering(recognised: Pixels, before: Pixels, now: Pixels) -> list[Box]:
    """Bands of a moving picture with sharp marks that have newly come and now stay still, as subtitles do."""
    old, last, grey = map(grey_of, (recognised, before, now))
    sharp = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > SHARP
    unsteady = cv2.absdiff(last, grey) > STEADY
    ink = (sharp & ~unsteady & (cv2.absdiff(old, grey) > NOVEL)).view(np.uint8)
    dense = np.asarray(cv2.blur(ink * np.uint8(255), (41, 7)) > 36).view(np.uint8)
    lines = [box for box in regions_of(dense) if box.height in LINE_HEIGHTS and box.width > 1.5 * box.height]
    # A moving edge is steady here and there by chance, but mostly it is not.
    lines = [box for box in lines if unsteady[box.slices][sharp[box.slices]].mean() < 0.4]
    return [Box(0, box.y - 40, now.shape[1], box.height + 80).overlap(Box.of(now.shape)) for box in lines]

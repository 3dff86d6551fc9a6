"""Tells what moves by itself, such as a clock, a spinner or a video, and which of its changes to recognise."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...schema.elements import Pixels
from ...schema.geometry import Box
from ..colours import grey_of
from ..pixel_diff import merged, regions_of

RESTLESS = 3  # changes in a row
REST = 2.5  # seconds without one, which end the row
TICKER = Box(0, 0, 110, 64)  # the largest change that a clock, a counter or a spinner makes
TICKER_PERIOD = 10  # seconds between readings of one
STILLNESS = 0.3  # seconds after which a moving picture is looked at again, to see whether it has stopped
NEAR = 12
BACKDROP = 0.8  # of a surface
STEADY, NOVEL, SHARP = 14, 60, 110  # of 255
LINE_HEIGHTS = range(8, 130)


@dataclass
class MovingArea:
    """A place that keeps changing."""

    box: Box
    count: int
    changed_at: float
    recognised_at: float

    @property
    def is_small(self) -> bool:
        return self.box.width <= TICKER.width and self.box.height <= TICKER.height

    def wants_recognising(self, now: float, is_prompted: bool) -> bool:
        """A large one does when it has stopped, and a small one now and then."""
        if not self.is_small:
            return now - self.changed_at > STILLNESS / 2
        is_due = is_prompted or now - self.recognised_at > TICKER_PERIOD
        self.recognised_at = now if is_due else self.recognised_at
        return is_due


class Motion:
    """The moving areas of one surface."""

    def __init__(self, whole: Box) -> None:
        self._whole = whole
        self._moving_areas: list[MovingArea] = []

    def note(self, regions: list[Box], now: float, unprompted: bool) -> None:
        """Changes that may be the user's doing keep a row going, but do not begin or lengthen one."""
        self._moving_areas = [
            moving
            for moving in self._moving_areas
            if now - moving.changed_at < REST and not self._has_ended(moving, regions)
        ]
        for region in merged(regions, NEAR):
            near = self._near(region)
            if unprompted:
                self._moving_areas = [moving for moving in self._moving_areas if moving not in near]
                count = max((moving.count + (moving.changed_at < now) for moving in near), default=1)
                recognised_at = min((moving.recognised_at for moving in near), default=now)
                self._moving_areas.append(
                    MovingArea(Box.around([region, *(moving.box for moving in near)]), count, now, recognised_at)
                )
            for moving in near:
                moving.changed_at = now

    def restless(self, region: Box) -> MovingArea | None:
        return next(
            (moving for moving in self._near(region) if moving.count >= RESTLESS or self._is_backdrop(moving)), None
        )

    def _is_backdrop(self, moving: MovingArea) -> bool:
        """Taken to be moving from its first change on, since each scan of it finds other false positives."""
        return moving.box.area > BACKDROP * self._whole.area

    def _has_ended(self, moving: MovingArea, regions: list[Box]) -> bool:
        """It was a new screen after all."""
        return moving.count < RESTLESS and self._is_backdrop(moving) and not any(map(moving.box.touches, regions))

    def _near(self, region: Box) -> list[MovingArea]:
        return [moving for moving in self._moving_areas if moving.box.touches(region.grown(NEAR, NEAR))]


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

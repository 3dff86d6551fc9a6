"""Leaves long stretches of identical rows or columns out, so that the detector spends no time on blank space."""

import numpy as np
from numpy.typing import NDArray

from ...schema.elements import Pixels
from ...schema.geometry import Box
from .model_outputs import SIZE_MULTIPLE

KEPT = 48  # at each end of a stretch, so that a gap still looks like one


class WithoutBlankSpace:
    """The smaller picture, and the way back to the whole one's coordinates."""

    def __init__(self, pixels: Pixels) -> None:
        flat = pixels.reshape(len(pixels), -1)
        self._rows = _kept((flat[1:] != flat[:-1]).any(axis=1))
        flat = flat[self._rows[:-1]] if len(self._rows) <= len(flat) else flat
        self._columns = _kept((flat[:, 3:] != flat[:, :-3]).any(axis=0).reshape(-1, 3).any(axis=1))
        runs = np.split(self._columns[:-1], np.flatnonzero(np.diff(self._columns[:-1]) > 1) + 1)
        rows = flat.reshape(len(flat), -1, 3)
        self.pixels = np.hstack([rows[:, run[0] : run[-1] + 1] for run in runs]) if runs[1:] else rows

    def restored(self, box: Box) -> Box:
        rows, columns = self._rows, self._columns
        return Box.between(int(columns[box.x]), int(rows[box.y]), int(columns[box.right]), int(rows[box.bottom]))


def _kept(differs: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The places that stay, and the end. Whole cells go, so the rest falls on the detector's grid as before."""
    starts = np.flatnonzero(np.concatenate([[True], differs, [True]]))
    keep = np.ones(len(differs) + 2, bool)
    for index in np.flatnonzero(np.diff(starts) >= 2 * KEPT + SIZE_MULTIPLE):
        first, spare = starts[index] + KEPT, starts[index + 1] - starts[index] - 2 * KEPT
        keep[first : first + spare - spare % SIZE_MULTIPLE] = False
    return np.flatnonzero(keep)

"""Names conventional icons. One that the model is not sure of gets no name."""

import json
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from ..schema.elements import Pixels
from ..schema.geometry import Box
from . import runtime
from .colours import ground_of, strongest

SIDE = 24
LEAST_CONTRAST = 16
# Where the model wavers between these, the plainer name is true of them all.
FAMILIES = {
    "folder": ("open folder", "new folder"),
    "save": ("save as",),
    "stop": ("stop sign",),
    "user": ("users", "add user"),
    "search": ("find and replace",),
    "list": ("numbered list",),
    "forward": ("next track", "fast forward"),
    "back": ("previous track", "rewind"),
}


class IconNamer:
    """Runs the icon model."""

    def __init__(self, weights: Path = runtime.WEIGHTS / "icons.onnx") -> None:
        self._model = runtime.load(weights, threads=1)
        facts = self._model.get_modelmeta().custom_metadata_map
        self._names: list[str] = json.loads(facts["names"])
        self._bar = float(facts["bar"])

    def name(self, crop: Pixels) -> str:
        picture = isolated(crop)
        if picture is None:
            return ""
        chances = dict(zip(self._names, self._model.run(None, {"icon": picture[None]})[0][0].tolist(), strict=True))
        families = {name: chances[name] + sum(map(chances.__getitem__, kin)) for name, kin in FAMILIES.items()}
        return next((name for some in (chances, families) for name, chance in some.items() if chance >= self._bar), "")


def isolated(crop: Pixels) -> NDArray[np.float32] | None:
    """A button's picture without its frame, centred and at full contrast: its colours, and its ink."""
    height, width = crop.shape[:2]
    if min(height, width) < 8:
        return None
    inset = max(1, min(height, width) // 9)
    inner = crop[inset:-inset, inset:-inset]
    colours = crop - ground_of(inner).astype(np.float32)
    ink = strongest(np.abs(colours))
    contrast = float(ink[inset:-inset, inset:-inset].max())
    if contrast < LEAST_CONTRAST:
        return None
    blots = [
        Box(*blot[:4]) for blot in cv2.connectedComponentsWithStats((ink > 0.3 * contrast).astype(np.uint8))[2].tolist()
    ]
    parts = [blot for blot in blots[1:] if blot.share_in(Box(1, 1, width - 2, height - 2)) == 1]
    parts = [part for part in parts if part.width < 0.86 * width and part.height < 0.86 * height] or parts
    middle = Box(0, 0, width, height).grown(-inset, -inset)
    box = Box.around([part for part in parts if part.overlap(middle).area] or [middle]).grown(1, 1)
    picture = (np.dstack([colours, ink])[box.slices] / contrast).clip(-1, 1)
    scale = SIDE / max(picture.shape[:2])
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    square = np.zeros((SIDE, SIDE, 4), np.float32)
    place = Box((SIDE - size[0]) // 2, (SIDE - size[1]) // 2, *size)
    square[place.slices] = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    return square.transpose(2, 0, 1)

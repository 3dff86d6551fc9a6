"""Reads what the letter reader cannot, with PP-OCR's recogniser. It is about a hundred times as slow."""

from importlib.util import find_spec
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ...schema.geometry import Box
from .. import runtime
from ..colours import Grey
from .letter_reader import Letter

MODEL = "models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48
STEP = 8  # pixels for each output
SHORT = 100  # about three characters
WIDEST = 4000
PLAIN_FORMS = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}

Ink = NDArray[np.float32]


class GeneralReader:
    """Runs PP-OCR's recogniser."""

    def __init__(self) -> None:
        package = find_spec("rapidocr")
        assert package and package.origin
        # Lines are too small to share among cores, so each core reads its own.
        self._model = runtime.load(Path(package.origin).parent / MODEL, threads=1)
        characters = self._model.get_modelmeta().custom_metadata_map["character"].rstrip("\n").split("\n")
        self._alphabet = ["", *characters, " "]
        self._lead = _leading_word()

    def spell(self, grey: Grey) -> list[Letter]:
        line = _ink(grey)
        lead = self._lead if line.shape[1] < SHORT else self._lead[:, :0]
        channels = np.repeat((np.hstack([lead, line]) * 2 + 1)[None, None], 3, axis=1)
        chances = self._model.run(None, {"x": channels})[0][0, lead.shape[1] // STEP :]
        best = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
        scale = grey.shape[1] / (line.shape[1] - 2 * STEP)
        return [
            Letter(self._alphabet[best[start]].translate(PLAIN_FORMS), (start - 0.5) * STEP * scale, peak)
            for start, peak in zip(starts.tolist(), peaks.tolist(), strict=True)
            if best[start]
        ]


def _leading_word() -> Ink:
    """Alone, a slash reads as a one and a plus as a Chinese ten. A word in front shows the model size and script."""
    picture = Image.new("L", (12 * STEP, HEIGHT), 255)
    ImageDraw.Draw(picture).text((4, 35), "press", fill=0, anchor="ls", font_size=34)
    return np.asarray(picture, np.float32) / np.float32(255) - np.float32(1)


def _ink(grey: Grey) -> Ink:
    """From 0 for the background to -1 at full contrast, so that faint, disabled text reads as well as any."""
    ink = grey - np.float32(np.median(grey))
    if -ink.min() < ink.max():
        ink = -ink
    ink = (ink / max(-ink.min(), 12)).clip(-1, 0)
    blank_rows = np.flatnonzero(ink[: len(ink) // 4].min(axis=1) > -0.3)
    if len(blank_rows):  # ink that hangs in from the line above would read as accents
        ink[: blank_rows[0]] = 0
    _erase_underlines(ink)
    width = min(WIDEST, max(4, round(ink.shape[1] * HEIGHT / ink.shape[0])))
    line = cv2.resize(ink, (width, HEIGHT), interpolation=cv2.INTER_CUBIC)
    return np.pad(line, ((0, 0), (STEP, STEP + -width % STEP))).astype(np.float32)


def _erase_underlines(ink: Ink) -> None:
    """Under a shortcut letter, one makes a Q of an O. An underscore has no letter above it, and stays."""
    is_ink = ink < -0.4
    blots = [Box(*blot[:4]) for blot in cv2.connectedComponentsWithStats(is_ink.astype(np.uint8))[2][1:].tolist()]
    bottoms = [blot.bottom for blot in blots if blot.height > 0.3 * len(ink)]
    for blot in blots if len(bottoms) > 1 else ():
        is_thin = blot.height <= max(1, len(ink) / 9) and blot.width > 1.5 * blot.height
        if is_thin and blot.y >= median(bottoms) and is_ink[: blot.y, blot.slices[1]].any(axis=0).mean() > 0.3:
            ink[blot.y : blot.bottom + 1, blot.grown(1, 0).slices[1]] = 0

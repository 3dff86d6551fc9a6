"""Reads lines of text with PP-OCR's recogniser."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..schema.elements import Pixels
from ..schema.geometry import Box
from . import runtime

MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48
WIDEST = 4000
REMEMBERED_LINES = 1024


class Reading(NamedTuple):
    text: str
    confidence: float


class Reader:
    def __init__(self) -> None:
        # Lines are too small to share among cores, so each core reads its own.
        self._model = runtime.load(Path(str(distribution("rapidocr").locate_file(MODEL))), threads=1)
        self._pool = ThreadPoolExecutor(runtime.cores())
        characters = self._model.get_modelmeta().custom_metadata_map["character"].rstrip("\n").split("\n")
        self._alphabet = ["", *characters, " "]
        self._remembered = lru_cache(REMEMBERED_LINES)(self._read)

    def read(self, pixels: Pixels, boxes: list[Box]) -> list[Reading]:
        crops = [pixels[box.grown(0.12 * box.height, 0.08 * box.height).slices] for box in boxes]
        return list(self._pool.map(lambda crop: self._remembered(crop.tobytes(), crop.shape), crops))

    def forget(self) -> None:
        self._remembered.cache_clear()

    def _read(self, content: bytes, shape: tuple[int, ...]) -> Reading:
        chances = self._model.run(None, {"x": _prepared(np.frombuffer(content, np.uint8).reshape(shape))})[0][0]
        best = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
        characters = [self._alphabet[index] for index in best[starts]]
        sure = [float(peak) for peak, character in zip(peaks, characters, strict=True) if character.strip()]
        return Reading("".join(characters).strip(), sum(sure) / len(sure) if sure else 0.0)


def _prepared(crop: Pixels) -> np.ndarray:
    """Dark on light at full contrast, so that faint, disabled text reads as well as any."""
    grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY).astype(np.float32)
    ink = grey - np.median(grey)
    if -ink.min() < ink.max():
        ink = -ink
    ink = (ink / max(-ink.min(), 12)).clip(-1, 0)
    width = min(WIDEST, max(4, round(ink.shape[1] * HEIGHT / ink.shape[0])))
    line = cv2.resize(ink, (width, HEIGHT), interpolation=cv2.INTER_CUBIC)
    line = np.pad(line, ((0, 0), (8, 8 + -width % 8)))
    return np.repeat((line * 2 + 1)[None, None], 3, axis=1)

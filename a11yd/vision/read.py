"""Reads lines of text. The letter reader goes first, and hands other scripts and doubtful words on to PP-OCR."""

import re
from collections import OrderedDict
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cached_property
from itertools import groupby
from threading import Event
from typing import NamedTuple

from ..schema.elements import Pixels
from ..schema.geometry import Box
from .letters import Letter, LetterReader, Spelling
from .ppocr import GeneralReader
from .shades import Grey, grey_of

SURE, SURE_IF_DAMAGED = 0.7, 0.95  # of a word's weakest letter
CROSS_IN_A_WORD = re.compile(r"(?<=[a-z]{2})×|×(?=[a-z]{2})")
SAMPLE = 4  # line heights
SUSPECT = 0.7
REMEMBERED_LINES = 4096


class Reading(NamedTuple):
    text: str
    confidence: float
    places: tuple[int, ...]  # a point on each character, from the left of the line's box


class Reader:
    def __init__(self, threads: int) -> None:
        self._letters = LetterReader(threads)
        self._pool = ThreadPoolExecutor(threads)
        self._remembered: OrderedDict[int, Reading] = OrderedDict()

    @cached_property
    def _general(self) -> GeneralReader:
        return GeneralReader()

    def read(self, pixels: Pixels, boxes: list[Box], abandoned: Event | None = None) -> list[Reading]:
        crops = [grey_of(pixels[area(box).slices]) for box in boxes]
        margins = [box.x - max(0, area(box).x) for box in boxes]
        keys = [hash((crop.tobytes(), crop.shape, margin)) for crop, margin in zip(crops, margins, strict=True)]
        unread = list({key: index for index, key in enumerate(keys) if key not in self._remembered}.values())
        spellings = dict(zip(unread, self._letters.spell([crops[index] for index in unread]), strict=True))
        doubtful = [index for index, spelling in spellings.items() if is_doubtful(spelling)]
        general = self._general if doubtful else None

        def reread(index: int) -> list[Letter]:
            if abandoned and abandoned.is_set():
                raise CancelledError
            assert general
            return _with_second_opinion(general, crops[index], spellings[index])

        letters = {index: spelling.letters for index, spelling in spellings.items()}
        letters.update(zip(doubtful, self._pool.map(reread, doubtful), strict=True))
        self._remembered.update({keys[index]: reading_of(found, margins[index]) for index, found in letters.items()})
        readings = [self._remembered[key] for key in keys]
        while len(self._remembered) > REMEMBERED_LINES:
            self._remembered.popitem(last=False)
        return readings


def area(line: Box) -> Box:
    return line.grown(0.12 * line.height, 0.08 * line.height)


def is_doubtful(spelling: Spelling) -> bool:
    return spelling.is_foreign or bool(_doubts(spelling, spelling.letters))


def _doubts(spelling: Spelling, letters: list[Letter]) -> int:
    """A doubt about a space costs the listener nothing."""
    bar = SURE_IF_DAMAGED if spelling.is_damaged else SURE
    return sum(letter.confidence < bar and letter.character != " " for letter in letters)


def _with_second_opinion(general: GeneralReader, line: Grey, spelling: Spelling) -> list[Letter]:
    words = [letter for letter in spelling.letters if letter.character != " "]
    if spelling.is_foreign or 3 * _doubts(spelling, words) > len(words) > SAMPLE * 3:
        return _anew(general, line, spelling.is_foreign)
    runs = [list(run) for _, run in groupby(spelling.letters, lambda letter: letter.character == " ")]
    for index, word in enumerate(runs):
        if _doubts(spelling, word):
            left = round(runs[index - 1][-1].x) if index else 0
            right = round(runs[index + 1][0].x) + 1 if index + 1 < len(runs) else None
            runs[index] = [letter._replace(x=letter.x + left) for letter in general.spell(line[:, left:right])]
    return [letter for run in runs for letter in run]


def _anew(general: GeneralReader, line: Grey, is_foreign: bool) -> list[Letter]:
    height, width = line.shape
    # A long line may be a ruler or a row that is cut in half, which a short sample shows at less cost.
    if width > 3 * SAMPLE * height and reading_of(general.spell(line[:, : SAMPLE * height])).confidence < SUSPECT:
        return []
    letters = general.spell(line)
    # PP-OCR is sure of itself even in a script that it lacks: it skips letters, or writes Latin look-alikes.
    is_latin = 2 * sum(letter.character.isascii() for letter in letters) > len(letters)
    is_short = len(letters) < 0.55 * width / height
    if is_foreign and width > 2 * height and (is_latin or is_short):
        return [letter._replace(confidence=min(letter.confidence, SUSPECT)) for letter in letters]
    return letters


def reading_of(letters: list[Letter], margin: int = 0) -> Reading:
    letters = [letter for letter in letters if letter.character]
    words = re.finditer(r"\S+( (?= *\S))?", "".join(letter.character for letter in letters))
    kept = [letter for word in words for letter in letters[word.start() : word.end()]]
    sure = [letter.confidence for letter in kept if letter.character != " "]
    text = CROSS_IN_A_WORD.sub("x", "".join(letter.character for letter in kept))
    return Reading(text, sum(sure) / len(sure) if sure else 0.0, tuple(round(letter.x) - margin for letter in kept))

"""Reads lines of text. The letter reader goes first, and hands on what it doubts.

The script reader keeps Greek and accented Latin, and passes other scripts to EasyOCR. PP-OCR gets the rest.
"""

import re
from collections import OrderedDict, defaultdict
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cached_property
from itertools import groupby
from threading import Event
from typing import NamedTuple

import cv2
import numpy as np

from ...schema.elements import Pixels
from ...schema.geometry import Box
from ..colours import Grey, grey_of
from ..repairs.focus_rings import without_dots
from . import script_detection
from .easyocr_client import EasyOcrClient, languages_of
from .letter_reader import Letter, LetterReader, Spelling
from .ppocr import GeneralReader

SURE, SURE_IF_DAMAGED = 0.7, 0.95  # of a word's weakest letter
CROSS_IN_A_WORD = re.compile(r"(?<=[a-z]{2})×|×(?=[a-z]{2})")
SAMPLE = 4  # line heights
SUSPECT = 0.7
REMEMBERED_LINES = 4096


class Reading(NamedTuple):
    """The text of one line."""

    text: str
    confidence: float
    places: tuple[int, ...] = ()  # a point on each character, from the left of the line's box
    unread_script: str = ""


class Reader:
    """Reads lines, and remembers them by their pixels."""

    def __init__(self, threads: int, follows_windows: bool = False) -> None:
        """One that follows windows must read a line the same wherever it moves, and however it is cut out."""
        self._follows_windows = follows_windows
        self.languages: tuple[str, ...] = ()  # for EasyOCR
        self._letters, self._others = LetterReader(threads), EasyOcrClient()
        self._pool = ThreadPoolExecutor(threads)
        self._remembered: OrderedDict[int, Reading] = OrderedDict()

    @cached_property
    def _general(self) -> GeneralReader:
        return GeneralReader()

    @cached_property
    def _scripts(self) -> LetterReader:
        return LetterReader.of_scripts(threads=1)

    def read(
        self, pixels: Pixels, boxes: list[Box], abandoned: Event | None = None, closely: bool = False
    ) -> list[Reading]:
        """With `closely`, PP-OCR reads even what the letter reader is sure of."""
        crops = [grey_of(pixels[area(box).slices]) for box in boxes]
        inks = [_ink_in(crop) if self._follows_windows else Box.of(crop.shape) for crop in crops]
        how = self.languages, closely
        keys = [hash((crop[ink.slices].tobytes(), ink[2:], how)) for crop, ink in zip(crops, inks, strict=True)]
        unread = {key: index for index, key in enumerate(keys) if key not in self._remembered}
        fresh = self._read([without_dots(crops[index]) for index in unread.values()], abandoned, closely)
        for (key, index), reading in zip(unread.items(), fresh, strict=True):
            self._remembered[key] = _shifted(reading, -inks[index].x)
        margins = [box.x - max(0, area(box).x) for box in boxes]
        readings = [
            _shifted(self._remembered[key], ink.x - margin)
            for key, ink, margin in zip(keys, inks, margins, strict=True)
        ]
        for key in unread:
            if languages_of(self._remembered[key].unread_script, self.languages):  # its reader may yet be installed
                del self._remembered[key]
        while len(self._remembered) > REMEMBERED_LINES:
            self._remembered.popitem(last=False)
        return readings

    def _read(self, lines: list[Grey], abandoned: Event | None, closely: bool) -> list[Reading]:
        spellings = self._letters.spell(lines)
        doubtful = [index for index, spelling in enumerate(spellings) if closely or is_doubtful(spelling)]
        second = self._second_spellings(lines, doubtful)
        if any(map(script_detection.is_exotic, second.values())) or any(map(script_detection.is_accented, spellings)):
            # In such a window, a word that looks plainly Latin may not be.
            second |= self._second_spellings(lines, [index for index in range(len(lines)) if index not in second])
        readings = self._in_other_letters(lines, second)
        accented = [index for index, spelling in second.items() if script_detection.has_rare_accent(spelling)]
        doubtful = [index for index in dict.fromkeys(doubtful + accented) if index not in readings]
        general = self._general if doubtful else None

        def reread(index: int) -> Reading:
            if abandoned and abandoned.is_set():
                raise CancelledError
            assert general
            if closely or index in accented:
                return reading_of(_anew(general, lines[index], spellings[index].is_foreign and index not in accented))
            return reading_of(_with_second_opinion(general, lines[index], spellings[index]))

        readings.update(zip(doubtful, self._pool.map(reread, doubtful), strict=True))
        return [readings.get(index) or reading_of(spelling.letters) for index, spelling in enumerate(spellings)]

    def _second_spellings(self, lines: list[Grey], indices: list[int]) -> dict[int, Spelling]:
        spellings = self._scripts.spell([lines[index] for index in indices]) if indices else []
        return dict(zip(indices, spellings, strict=True))

    def _in_other_letters(self, lines: list[Grey], spellings: dict[int, Spelling]) -> dict[int, Reading]:
        readings, by_script = {}, defaultdict(list)
        for (index, spelling), script in zip(
            spellings.items(), script_detection.other_scripts(spellings.values()), strict=True
        ):
            if script:
                by_script[script].append(index)
            elif letters := script_detection.own_letters(spelling):
                readings[index] = reading_of(letters)
        for script, own in by_script.items():
            found = self._others.read(script, [lines[index] for index in own], self.languages)
            # EasyOCR's confidence is a product over the letters, and so runs lower than the others'.
            read = [Reading(text, confidence**0.25) for text, confidence in found] if found else None
            readings |= zip(own, read or [Reading("", 0, unread_script=script)] * len(own), strict=True)
        return readings


def _ink_in(crop: Grey) -> Box:
    """A short line keeps its margins, which tell a capital from a small letter."""
    ink = Box(*cv2.boundingRect((crop != crop[0, 0]).view(np.uint8)))
    return ink if ink.width > SAMPLE * ink.height else Box.of(crop.shape)


def _shifted(reading: Reading, dx: int) -> Reading:
    return reading._replace(places=tuple(x + dx for x in reading.places)) if dx else reading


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


def reading_of(letters: list[Letter]) -> Reading:
    letters = [letter for letter in letters if letter.character]
    words = re.finditer(r"\S+( (?= *\S))?", "".join(letter.character for letter in letters))
    kept = [letter for word in words for letter in letters[word.start() : word.end()]]
    sure = [letter.confidence for letter in kept if letter.character != " "]
    text = CROSS_IN_A_WORD.sub("x", "".join(letter.character for letter in kept))
    return Reading(text, sum(sure) / len(sure) if sure else 0.0, tuple(round(letter.x) for letter in kept))

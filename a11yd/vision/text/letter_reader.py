"""Reads Latin screen text with the small letter reader, and says how sure it is of each character."""

from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import runtime
from ..colours import Grey
from .model_input import ALPHABET, FOREIGN, GAP, HEIGHT, SCRIPT_TOKENS, STEP, WIDE_ALPHABET, strip_of

WIDEST_RUN = 4000  # pixels of strips in one go; more would fall out of the processor's cache
SURE_OF_SCRIPT = 0.6
LEAST_PLAIN = 0.4
SPACE_IN_DOUBT = 0.35
FOREIGN_LETTER, FOREIGN_LINE = 0.45, 0.25  # the mean chance over three steps, and over a line


class Letter(NamedTuple):
    """One character, and where it is in its line."""

    character: str
    x: float  # a point on it, in the line's own pixels
    confidence: float


class Spelling(NamedTuple):
    """What a model makes of one line."""

    letters: list[Letter]
    is_foreign: bool  # much of it is in characters that the model does not know
    is_damaged: bool  # by compression, scaling or a picture behind it
    steps: int
    tokens: Counter[str]  # for the script reader: how many steps lie on each other script


class LetterReader:
    """Runs the letter model or the script model."""

    def __init__(
        self, threads: int, weights: Path = runtime.WEIGHTS / "letters.onnx", alphabet: str = ALPHABET
    ) -> None:
        self._model, self._alphabet = runtime.load(weights, threads), alphabet
        self._first_token = len(alphabet.rstrip(SCRIPT_TOKENS))

    @classmethod
    def of_scripts(cls, threads: int) -> "LetterReader":
        return cls(threads, runtime.WEIGHTS / "scripts.onnx", WIDE_ALPHABET)

    def spell(self, lines: list[Grey]) -> list[Spelling]:
        spellings: list[Spelling] = []
        first = width = 0
        for index, line in enumerate(lines, 1):
            width += line.shape[1] * HEIGHT // len(line)
            if width > WIDEST_RUN or index == len(lines):
                spellings += self._spell(lines[first:index])
                first, width = index, 0
        return spellings

    def _spell(self, lines: list[Grey]) -> list[Spelling]:
        strips = [strip_of(line) for line in lines]
        starts = list(accumulate((strip.shape[1] + GAP for strip in strips), initial=GAP))
        row = np.zeros((HEIGHT + 1, starts[-1]), np.float32)
        for strip, start in zip(strips, starts, strict=False):
            row[:-1, start : start + strip.shape[1]], row[-1, start : start + strip.shape[1]] = strip, 1
        write, sureness, codes, foreign = self._model.run(None, {"strip": row})
        write, foreign = write * row[-1, ::STEP], foreign * row[-1, ::STEP]
        is_token = (codes >= self._first_token) & (row[-1, ::STEP] > 0)
        write[is_token] = 0
        tokens = np.where(is_token & (sureness > SURE_OF_SCRIPT), codes, 0) if is_token.any() else None
        is_unknown = np.convolve(foreign, np.ones(3) / 3, "same") > FOREIGN_LETTER
        write[is_unknown], codes[is_unknown] = 1, ALPHABET.index(FOREIGN)
        sureness[codes == ALPHABET.index(FOREIGN)] = 1e-3
        steps, confidences = _written(write, sureness, codes)
        firsts = np.array(starts) // STEP
        is_foreign = np.add.reduceat(foreign, firsts[:-1]) > FOREIGN_LINE * (np.diff(firsts) - GAP / STEP)
        cuts = np.searchsorted(steps, firsts).tolist()
        found = list(zip(codes[steps].tolist(), steps.tolist(), confidences.tolist(), strict=True))
        spellings = []
        for index, (line, strip) in enumerate(zip(lines, strips, strict=True)):
            scale, start = line.shape[1] / strip.shape[1], starts[index]
            letters = [
                Letter(
                    self._alphabet[code] if confidence > 0 else "",
                    ((step + 0.5) * STEP - start) * scale,
                    abs(confidence),
                )
                for code, step, confidence in found[cuts[index] : cuts[index + 1]]
            ]
            own = [] if tokens is None else tokens[firsts[index] : firsts[index + 1]].tolist()
            tally = Counter(self._alphabet[code] for code in own if code)
            spellings.append(
                Spelling(letters, bool(is_foreign[index]), _is_damaged(line), strip.shape[1] // STEP, tally)
            )
        return spellings


def _is_damaged(line: Grey) -> bool:
    """In clean text, much of each row is plain ground."""
    return bool(np.count_nonzero(line[:, 1:] == line[:, :-1]) < LEAST_PLAIN * line.size)


def _written(
    write: NDArray[np.float32], sureness: NDArray[np.float32], codes: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The step and the confidence of each character. One that was nearly written has a negative confidence.

    The model may waver between neighbouring steps, so a run of steps that name one character is judged as a whole.
    """
    is_live = write > 0.04
    joins = is_live[:-1] & is_live[1:] & (codes[:-1] == codes[1:])
    # A dip between two peaks parts a doubled letter, and a dip of half the way leaves that in doubt.
    is_dip = np.zeros(len(write), bool)
    is_dip[1:-1] = joins[:-1] & joins[1:] & (np.minimum(write[:-2], write[2:]) > np.maximum(write[1:-1], 0.5))
    joins &= ~(is_dip & (write < 0.5))[:-1]
    live = np.flatnonzero(is_live)
    if not len(live):
        return live, np.zeros(0)
    starts = np.flatnonzero(np.append(True, ~joins[live[1:] - 1]))
    chance = 1 - np.multiply.reduceat(1 - write[live], starts)
    mass = np.add.reduceat(write[live], starts)
    steps = np.rint(np.add.reduceat(write[live] * live, starts) / mass).astype(np.int64)
    right = np.add.reduceat(write[live] * sureness[live], starts) / mass
    right *= np.minimum.reduceat(np.where(is_dip, np.maximum(write, 1 - write), 1)[live], starts)
    is_noticed = (chance > SPACE_IN_DOUBT) | (codes[steps] != ALPHABET.index(" "))
    return steps[is_noticed], np.where(chance > 0.5, chance * right, chance - 1)[is_noticed]

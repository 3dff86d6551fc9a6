"""Training lines, drawn as toolkits draw them and cut out as the detector would, with each character's place."""

import random
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from a11yd.vision.text.model_input import ALPHABET, FOREIGN, GAP, HEIGHT, SCRIPT_TOKENS, STEP, Strip, strip_of

from . import fonts, texts
from .clutter import clutter

PLAIN_FORMS = {"…": "...", "ﬁ": "fi", "ﬂ": "fl", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "−": "-", "●": "•"}
SIZES = (9, 10, 11, 11, 12, 12, 12, 13, 13, 13, 13.33, 13.33, 13.33, 14, 14, 14.67, 14.67, 14.67, 15, 16, 16, 18, 24)
KERNED = set("AFLPTVWYfrvwy")
MARGIN = 16
ROW = 448
WAITING = 40

Shades = NDArray[np.float32]
Span = tuple[str, float, float]  # a character, and its left and right


class Recipe(NamedTuple):
    """What a model's lines are made of."""

    alphabet: str
    text: Callable[[random.Random], str]
    stand_in: Callable[[str], str]  # for a character outside the alphabet
    clutter: float = 0  # the share of lines that are no text, but were taken for some


LATIN = Recipe(ALPHABET, texts.text, lambda _: FOREIGN)


class Line(NamedTuple):
    """One drawn line, with its answer."""

    grey: NDArray[np.uint8]
    spans: list[Span]

    @property
    def text(self) -> str:
        return "".join(character for character, _, _ in self.spans)


@dataclass
class Style:
    """How one line is drawn."""

    font: fonts.Font
    size: float
    smooth: bool
    fineness: int  # drawn this many times too large and then reduced, which gives unhinted shapes
    spacing: float

    @classmethod
    def drawn(cls, rng: random.Random, held_out: bool) -> "Style":
        font = fonts.latin_font(rng, held_out)
        size = font.bitmap_size or rng.choice(SIZES)
        smooth = bool(font.bitmap_size) or size < 11 or not font.is_plain or rng.random() < 0.9
        fineness = 3 if smooth and not font.bitmap_size and size < 17 and rng.random() < 0.35 else 1
        spacing = rng.choices([0, rng.uniform(-0.04, 0.03), rng.uniform(0, 0.12)], [6, 3, 1])[0]
        return cls(font, size, smooth, fineness, 0 if font.bitmap_size else spacing * size)


def _pieces(text: str) -> Iterator[str]:
    def is_joined(character: str) -> bool:
        return "\u0590" <= character < "\u1000"

    for joined, run in groupby(unicodedata.normalize("NFC", text), is_joined):
        piece = "".join(run)
        yield from [piece] if joined else piece


def _ink(text: str, style: Style, recipe: Recipe, rng: random.Random) -> tuple[Shades, list[Span], int]:
    """Coverage from 0 to 1, where the characters are, and the baseline."""
    fine, placed, spans = style.fineness, [], []
    if "ﬁ" in style.font.characters and rng.random() < 0.4:
        text = text.replace("fi", "ﬁ")
    x = MARGIN + rng.random() * (fine > 1)
    for piece in _pieces(text):
        if (font := fonts.fallback(style.font, piece)) and not (font.bitmap_size and len(piece) > 1):
            glyph = fonts.glyph(font, style.size * fine, style.smooth, piece)
            placed.append((round(x * fine) + glyph.left, glyph))
            advance = max(glyph.advance / fine + style.spacing, 1) * (rng.uniform(0.8, 1.25) if piece == " " else 1)
            advance -= (
                rng.uniform(0, 0.12) * style.size
                if piece in KERNED and not font.bitmap_size and rng.random() < 0.3
                else 0
            )
            is_known = len(piece) == 1 and piece in recipe.alphabet
            plain = PLAIN_FORMS.get(piece) or (piece if is_known else recipe.stand_in(piece[0]))
            share = advance / len(plain)
            spans += [(one, x + index * share, x + (index + 1) * share) for index, one in enumerate(plain)]
            x += advance
    baseline = round(1.5 * style.size)
    canvas = np.zeros((round(2.4 * style.size) * fine, (round(x) + MARGIN) * fine), np.uint8)
    for left, glyph in placed:
        top = max(0, baseline * fine + glyph.top)
        area = canvas[top : top + len(glyph.ink), max(0, left) : left + glyph.ink.shape[1]]
        np.maximum(area, glyph.ink[: area.shape[0], : area.shape[1]], out=area)
    ink = cv2.resize(canvas, None, fx=1 / fine, fy=1 / fine, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    if style.smooth and not style.font.bitmap_size:
        side = rng.choice([0, rng.uniform(0, 0.2)])  # as subpixel smoothing looks in grey
        ink = cv2.filter2D(ink, -1, np.array([[side, 1 - 2 * side, side]], np.float32)).clip(0, 1).astype(np.float32)
        ink **= rng.uniform(0.65, 1.4)
    return np.asarray(ink, np.float32), spans, baseline


def _mark_up(ink: Shades, spans: list[Span], baseline: int, em: float, rng: random.Random) -> None:
    """Adds what is no character: neighbouring lines, underlines, rules and carets."""
    left, right = round(spans[0][1]), round(spans[-1][2])
    if rng.random() < 0.25:
        alone = ink.copy()
        for sign in rng.sample([-1, 1], rng.randint(1, 2)):
            shift = np.array([[1, 0, rng.randint(-14, 14)], [0, 1, sign * round(em * rng.uniform(1, 1.3))]], float)
            np.maximum(ink, cv2.warpAffine(alone, shift, ink.shape[::-1]), out=ink)
    below = baseline + rng.randint(0 if em < 15 else 1, 2)
    _, start, end = spans[0] if rng.random() < 0.5 else rng.choice(spans)
    if rng.random() < 0.15 and all(character.isalnum() for character, at, _ in spans if at == start):
        ink[below, round(start) : round(end)] = 1
    elif rng.random() < 0.05 and all(character != "_" for character, _, _ in spans):
        ink[below, left:right] = 1
    if rng.random() < 0.12:
        row = baseline + round(em * rng.choice([rng.uniform(-1.2, -0.95), rng.uniform(0.25, 0.45)]))
        ink[row, :: rng.choice([1, 1, 2])] = rng.random()
    if rng.random() < 0.08:
        ink[:, rng.choice([left - rng.randint(2, 4), right + rng.randint(1, 4)])] = rng.random()
    rows = slice(baseline - round(em * rng.uniform(0.92, 1.1)), baseline + round(em * rng.uniform(0.2, 0.35)))
    _, start, end = rng.choice([*spans, *[(" ", right, right + 0.6 * em)] * (1 + len(spans) // 2)])
    chance = rng.random()
    if chance < 0.02:
        first = round(start) - rng.randint(0, 1)
        ink[rows, first : first + rng.randint(1, 2)] = 1
    elif chance < 0.05:  # a block cursor, or a selection
        end = rng.choice([end, max(end, rng.choice(spans)[2])])
        area = ink[rows, round(start) : round(end)]
        area[:] = rng.choice([1 - area, rng.uniform(0.4, 0.8) * (1 - area), np.maximum(area, rng.uniform(0.1, 0.4))])


def _painted(ink: Shades, rng: random.Random) -> NDArray[np.uint8]:
    ground, colour = rng.uniform(150, 255), rng.uniform(0, 120)
    if rng.random() < 0.15:
        colour = ground - rng.uniform(25, 80)
    shades = np.full(ink.shape, ground, np.float32)
    if rng.random() < 0.15:
        cells = rng.choice([(2, 1), (3, 1), (3, 2 + ink.shape[1] // 12), (8, 2 + ink.shape[1] // 4)])
        noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells, np.float32)
        shades += cv2.resize(noise, ink.shape[::-1]) * (ground - colour) * rng.uniform(0.01, 0.12)
    if rng.random() < 0.07:  # an etched edge, a shadow or an outline
        halo = np.roll(ink, (1, rng.randint(0, 1)), (0, 1)) if rng.random() < 0.7 else cv2.dilate(ink, np.ones((3, 3)))
        shades += halo * min(255 - ground, ground - colour) * rng.uniform(0.3, 1)
    shades += ink * (colour - shades)
    return (255 - shades if rng.random() < 0.3 else shades).clip(0, 255).astype(np.uint8)


def line(recipe: Recipe, style: Style, rng: random.Random) -> Line | None:
    text = recipe.text(rng)
    if 3 * sum(character not in style.font.characters for character in text) > len(text) and rng.random() < 0.9:
        style = replace(style, font=fonts.kindred(style.font, text, rng))
    ink, spans, baseline = _ink(text, style, recipe, rng)
    inked = np.flatnonzero(ink.max(axis=0) > 0.2)
    if not len(inked):
        return None
    _mark_up(ink, spans, baseline, style.size, rng)
    grey, scale = _painted(ink, rng), 1.0
    if rng.random() < 0.07 and style.size > 11:
        scale, method = rng.uniform(0.85, 1.6), rng.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_AREA])
        grey = np.asarray(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=method))
    if rng.random() < 0.06:
        packed = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 90)])[1]
        grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
    em = style.size * scale * rng.uniform(0.92, 1.12) * (rng.uniform(1, 1.35) if rng.random() < 0.1 else 1)
    top, bottom = (
        max(0, round(baseline * scale + em * (reach + rng.gauss(0, 0.05)))) for reach in (-1.02, 0.37)
    )  # fmt: skip
    left = max(0, round(inked[0] * scale - em * abs(rng.gauss(0.2, 0.12))))
    right = round((inked[-1] + 1) * scale + em * abs(rng.gauss(0.2, 0.12)))
    moved = [(character, start * scale - left, end * scale - left) for character, start, end in spans]
    return Line(grey[top:bottom, left:right], moved)


def lines(recipe: Recipe, rng: random.Random, held_out: bool = False) -> Iterator[Line]:
    while True:
        style = Style.drawn(rng, held_out)
        yield from filter(None, (line(recipe, style, rng) for _ in range(8)))
        if recipe.clutter and rng.random() < 8 * recipe.clutter and (latin := line(LATIN, style, rng)):
            grey = clutter(latin.grey, rng)
            yield Line(grey, [(FOREIGN, 0, grey.shape[1])])


def _answers(drawn: Line, strip: Strip, alphabet: str) -> tuple[NDArray[np.int64], list[int]]:
    """The character under each step, and the characters to write down."""
    places = (np.arange(strip.shape[1] // STEP) + 0.5) * STEP * drawn.grey.shape[1] / strip.shape[1]
    codes = [alphabet.index(character) for character in f" {drawn.text} "]
    borders = [drawn.spans[0][1], *(end for _, _, end in drawn.spans)]
    written = [code for code in codes[1:-1] if alphabet[code] not in FOREIGN + SCRIPT_TOKENS]
    return np.array(codes)[np.searchsorted(borders, places)], written


def batches(recipe: Recipe, rows: int, seed: int) -> Iterator[dict[str, torch.Tensor]]:
    """Lines lie side by side in rows of one width, so that little is padding."""
    source, waiting = lines(recipe, random.Random(seed)), list[tuple[Strip, Line]]()
    while True:
        strips = np.zeros((rows, 1, HEIGHT, ROW), np.float32)
        under = np.full((rows, ROW // STEP), -1)
        written: list[list[int]] = [[] for _ in range(rows)]
        for row in range(rows):
            while len(waiting) < WAITING:
                drawn = next(source)
                if (strip := strip_of(drawn.grey)).shape[1] <= ROW:
                    waiting.append((strip, drawn))
            x, kept = 0, []
            for strip, drawn in waiting:
                if (end := x + strip.shape[1]) > ROW:
                    kept.append((strip, drawn))
                    continue
                strips[row, 0, :, x:end] = strip
                under[row, x // STEP : end // STEP], codes = _answers(drawn, strip, recipe.alphabet)
                written[row] += codes
                x = end + GAP
            waiting = kept
        yield {
            "strips": torch.from_numpy(strips),
            "under": torch.from_numpy(under),
            "written": torch.tensor([code for codes in written for code in codes], dtype=torch.long),
            "lengths": torch.tensor([len(codes) for codes in written]),
        }

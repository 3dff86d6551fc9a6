"""The installed fonts, and glyphs drawn in them."""

import random
import subprocess
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFont

from a11yd.vision.text.model_input import ASCII

FOLDER = "/usr/share/fonts"
NOT_LETTERS = ("Symbol", "Dingbats", "D050000L", "MathJax", "Nil", "Micro", "Z003", "Chancery", "Math", "Music")
HELD_OUT = ("Cabin", "PT ", "Hack", "Charter")
# What desktops mostly use comes more often.
COMMON = ("DejaVu Sans", "Noto Sans", "Cantarell", "Liberation Sans", "Roboto", "Inter", "Open Sans", "Fixed",
          "Helvetica", "DejaVu Sans Mono", "Liberation Mono", "Nimbus Sans", "Courier")  # fmt: skip


@dataclass(frozen=True, eq=False)
class Font:
    """One font file, and the characters that it has."""

    file: str
    family: str
    is_plain: bool
    bitmap_size: int  # 0 for a font that scales
    characters: frozenset[str]


class Glyph(NamedTuple):
    """One character's ink and its place."""

    ink: NDArray[np.uint8]
    left: int
    top: int  # from the baseline
    advance: float


def _characters(ranges: str) -> frozenset[str]:
    spans = [[int(end, 16) for end in span.split("-")] for span in ranges.split()]
    return frozenset(chr(code) for span in spans for code in range(span[0], span[-1] + 1))


@cache
def installed() -> list[Font]:
    form = "%{file}\t%{family[0]}\t%{slant}\t%{weight}\t%{pixelsize[0]}\t%{charset}\n"
    listing = subprocess.run(["fc-scan", "--format", form, FOLDER], capture_output=True, text=True, check=True).stdout
    fonts = []
    for line in sorted(listing.splitlines()):
        if "ISO8859" in line or "KOI8" in line or ".afm" in line:  # copies of other fonts
            continue
        file, family, slant, weight, size, ranges = line.split("\t")
        if not any(word in family for word in NOT_LETTERS) and (not size or 9 <= float(size) <= 26):
            is_plain = slant == "0" and weight in ("80", "100")
            fonts.append(Font(file, family, is_plain, round(float(size or 0)), _characters(ranges)))
    return fonts


@cache
def _latin_families(held_out: bool) -> list[list[Font]]:
    families: defaultdict[str, list[Font]] = defaultdict(list)
    for font in installed():
        is_other_script = font.family.startswith("Noto") and len(font.family.split()) > 2 and "Mono" not in font.family
        if font.characters.issuperset(ASCII) and not is_other_script and font.family.startswith(HELD_OUT) == held_out:
            families[font.family] += [font] * (10 if font.is_plain else 1)
    return [fonts for family, fonts in families.items() for _ in range(8 if family in COMMON else 1)]


def latin_font(rng: random.Random, held_out: bool) -> Font:
    return rng.choice(rng.choice(_latin_families(held_out)))


def kindred(font: Font, text: str, rng: random.Random) -> Font:
    """Another interface font, which has all of a text, if one is soon found."""
    others = (latin_font(rng, font.family.startswith(HELD_OUT)) for _ in range(6))
    return next((other for other in others if not other.bitmap_size and other.characters.issuperset(text)), font)


@cache
def _fonts_with(character: str) -> list[Font]:
    return [font for font in installed() if character in font.characters and not font.bitmap_size]


def fallback(font: Font, text: str) -> Font | None:
    """The font itself if it has the characters, or else always the same other one, as a desktop would choose."""
    if font.characters.issuperset(text):
        return font
    others = [other for other in _fonts_with(text[0]) if other.characters.issuperset(text)]
    return others[zlib.crc32(font.file.encode()) % len(others)] if others else None


@lru_cache(2000)
def _face(font: Font, size: float, shaped: bool) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(font.file, font.bitmap_size or size, layout_engine=layout)


@lru_cache(400_000)
def glyph(font: Font, size: float, smooth: bool, text: str) -> Glyph:
    """`text` is a character, or a word of a script that joins its letters."""
    face, mode = _face(font, size, len(text) > 1), "L" if smooth else "1"
    mask, (left, top) = face.getmask2(text, mode, anchor="ls")
    picture = Image.new("L", mask.size)
    picture.im.paste(mask, (0, 0, *mask.size))
    ink = np.asarray(picture)
    return Glyph(ink, left, top, face.getlength(text, mode))

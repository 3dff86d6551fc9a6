"""Writing systems that a11yd tells apart but does not read by itself."""

import unicodedata
from typing import NamedTuple

from ..messages import tr


class Script(NamedTuple):
    """Its name, and the languages that EasyOCR reads in it."""

    words: str
    token: str  # one of its letters, which stands for them all
    languages: tuple[str, ...] = ()  # as EasyOCR calls them, the commonest first
    is_right_to_left: bool = False


SCRIPTS = {
    "Cyrillic": Script(tr("Cyrillic text"), "ж", ("ru", "uk", "be", "bg", "mn", "rs_cyrillic", "tjk")),
    "Korean": Script(tr("Korean text"), "한", ("ko",)),
    "Arabic": Script(tr("Arabic text"), "ع", ("ar", "fa", "ur", "ug"), is_right_to_left=True),
    "Hebrew": Script(tr("Hebrew text"), "ש", is_right_to_left=True),
    "Devanagari": Script(tr("Devanagari text"), "क", ("hi", "mr", "ne", "mai", "bho")),
    "Bengali": Script(tr("Bengali text"), "ক", ("bn", "as")),
    "Tamil": Script(tr("Tamil text"), "க", ("ta",)),
    "Telugu": Script(tr("Telugu text"), "క", ("te",)),
    "Kannada": Script(tr("Kannada text"), "ಕ", ("kn",)),
    "Thai": Script(tr("Thai text"), "ก", ("th",)),
    "another": Script(tr("text in another script"), "ა"),
}
IDEOGRAPH = "字"  # stands for Chinese and Japanese, which PP-OCR reads
LANGUAGES = {language: name for name, script in SCRIPTS.items() for language in script.languages}


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)

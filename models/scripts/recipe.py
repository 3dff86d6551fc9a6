"""Lines in many languages. Greek and Latin letters are labelled as themselves, and other letters by their script."""

import random
import unicodedata

from a11yd.schema.scripts import IDEOGRAPH, SCRIPTS
from a11yd.vision.text.model_input import FOREIGN, GREEK, GREEK_TWINS, MORE_LATIN, VIETNAMESE, WIDE_ALPHABET

from ..letters import texts
from ..letters.lines import Recipe

TWINS = {greek: latin for latin, greek in GREEK_TWINS.items()} | {"µ": "μ"}
TWINS |= dict(zip("аеорсухіјёАВЕКМНОРСТХІ", "aeopcyxijëABEKMHOPCTXI", strict=True))
SCRIPT_TOKENS = {name.upper(): script.token for name, script in SCRIPTS.items()} | {"HANGUL": SCRIPTS["Korean"].token}
SCRIPT_TOKENS |= dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"), IDEOGRAPH)
LANGUAGES = {
    "el": 30, "vi": 9, "ru": 6, "uk": 2, "bg": 2, "sr": 1, "ko": 3, "ar": 2, "fa": 1, "he": 2, "hi": 2, "th": 2,
    "ja": 3, "zh_CN": 2, "zh_TW": 1, **dict.fromkeys("bn ta te kn ka hy gu ml pa".split(), 0.7),
    **dict.fromkeys("pl cs sk tr hu ro lt lv hr fr es".split(), 1),
}  # fmt: skip


def stand_in(character: str) -> str:
    family = unicodedata.name(character, "?").split()[0]
    is_other_letter = character >= "\u0530" and unicodedata.category(character)[0] in "LM" and family != "LATIN"
    return (
        TWINS.get(character) or SCRIPT_TOKENS.get(family) or (SCRIPTS["another"].token if is_other_letter else FOREIGN)
    )


def text(rng: random.Random) -> str:
    if (chance := rng.random()) < 0.13:
        return texts.text(rng)
    if chance < 0.17:  # so that rare letters are learnt too
        letters = rng.choice([GREEK + "ο", MORE_LATIN + VIETNAMESE + "aeinorst" * 4])
        return "".join(rng.choices(letters, k=rng.randint(2, 9)))
    message = texts.message(rng, rng.choices(list(LANGUAGES), list(LANGUAGES.values()))[0])
    if rng.random() < 0.3 and message.split():  # a menu's or a button's one word
        message = rng.choice(message.split()).capitalize()
    return texts.excerpt(message, rng) or text(rng)


WORLD = Recipe(WIDE_ALPHABET, text, stand_in, clutter=0.09)

"""What the script reader makes of a line: Greek or Latin letters, Chinese or Japanese, or another script."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import groupby

from ...schema.scripts import IDEOGRAPH, SCRIPTS
from .letter_reader import Letter, Spelling
from .model_input import FOREIGN, GREEK, GREEK_TWINS, MORE_LATIN, VIETNAMESE

NAMES = {script.token: name for name, script in SCRIPTS.items()}
TWINS = GREEK_TWINS | {"ó": "ό", "v": "ν"}
LEAST_STEPS = 5  # about one letter
LEAST_SHARE = 0.15  # of a line
SURE = 0.6


def other_scripts(spellings: Collection[Spelling]) -> list[str]:
    """For each line of a window, or "". Less will do for a script that other lines are surely in."""
    sure = Counter(_script(spelling, LEAST_STEPS, LEAST_SHARE) for spelling in spellings)
    return [
        likely
        if sure[likely := _script(spelling, 2, LEAST_SHARE / 3)] > 1
        else _script(spelling, LEAST_STEPS, LEAST_SHARE)
        for spelling in spellings
    ]


def is_exotic(spelling: Spelling) -> bool:
    return bool(_script(spelling, LEAST_STEPS, LEAST_SHARE) or own_letters(spelling) or has_rare_accent(spelling))


def is_accented(spelling: Spelling) -> bool:
    return any(letter.character > "¿" and letter.character.isalpha() for letter in spelling.letters)


def has_rare_accent(spelling: Spelling) -> bool:
    """One that the letter reader lacks, and may have taken for the plain letter."""
    letters = _written(spelling)
    return len(letters) > 2 and any(letter.character in MORE_LATIN and letter.confidence > SURE for letter in letters)


def _script(spelling: Spelling, least_steps: int, least_share: float) -> str:
    token, steps = max(spelling.tokens.items(), key=lambda entry: entry[1], default=("", 0))
    is_much = steps >= least_steps and steps > least_share * spelling.steps
    is_greek = 4 * sum(letter.character in GREEK for letter in _written(spelling)) > steps
    return NAMES.get(token, "") if is_much and not is_greek else ""


def own_letters(spelling: Spelling) -> list[Letter] | None:
    """For a line that has letters which PP-OCR lacks."""
    letters = _written(spelling)
    if spelling.tokens.get(IDEOGRAPH, 0) >= LEAST_STEPS or not letters:
        return None
    greek = sum(letter.character in GREEK and letter.confidence > SURE for letter in letters)
    accented = sum(letter.character in VIETNAMESE and letter.confidence > SURE for letter in letters)
    is_sure = sum(letter.confidence for letter in letters) > 0.85 * len(letters)
    if not (greek > 1 or (is_sure and len(letters) > 1 and (greek or accented))):
        return None
    words = [list(word) for _, word in groupby(spelling.letters, lambda letter: letter.character == " ")]
    is_greek_line = 3 * greek > len(letters)
    return [letter for word in words for letter in _in_one_script(word, is_greek_line) if letter.character != FOREIGN]


def _written(spelling: Spelling) -> list[Letter]:
    return [letter for letter in spelling.letters if letter.character.strip()]


def _in_one_script(word: list[Letter], is_greek_line: bool) -> list[Letter]:
    """The model writes a Latin letter for each Greek one that looks the same."""
    letters = [letter.character for letter in word if letter.character.isalpha()]
    greek = sum("GREEK" in unicodedata.name(letter) for letter in letters)
    latin = sum(letter.isascii() and letter not in GREEK_TWINS for letter in letters)
    if greek > latin or (is_greek_line and not latin and len(letters) <= 2):
        return [letter._replace(character=TWINS.get(letter.character, letter.character)) for letter in word]
    return word

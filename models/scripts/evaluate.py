"""Scores all the readers together on messages in several languages: `python -m models.scripts.evaluate`."""

import random
from collections import Counter
from itertools import islice

import click
import numpy as np

from a11yd.schema.geometry import Box
from a11yd.vision.element_details import SURE_TEXT
from a11yd.vision.text.model_input import FOREIGN
from a11yd.vision.text.reader import Reader, Reading
from a11yd.vision.text.script_detection import NAMES

from ..letters import texts
from ..letters.lines import PLAIN_FORMS, Recipe, lines
from .recipe import stand_in

READ = "en fr pl cs tr vi el zh_CN ja".split()
UNREAD = "ru ko ar he hi th ka".split()
WINDOW = 8  # lines that are read together
OUTCOMES = ("right", "called unreadable", "wrong, with a doubt", "wrong")


def _outcome(language: str, text: str, reading: Reading) -> str:
    if reading.unread_script:
        return "called unreadable"
    if language in READ and reading.text.replace(" ", "") == text.replace(" ", ""):
        return "right"
    return "wrong" if reading.confidence >= SURE_TEXT else "wrong, with a doubt"


def _score(reader: Reader, language: str, count: int) -> Counter[str]:
    def text(rng: random.Random) -> str:
        words = texts.excerpt(texts.message(rng, language), rng)
        is_foreign = sum(stand_in(letter) in NAMES for letter in words) > len(words) / 3
        is_plain = not set(words) & {*PLAIN_FORMS, FOREIGN} and not any(
            "\uff00" < letter < "\uff5f" for letter in words
        )
        return words if len(words) > 1 and is_plain and is_foreign == (language in UNREAD) else text(rng)

    drawn = lines(Recipe("", text, lambda character: character), random.Random(1), held_out=True)
    tally = Counter[str]()
    for _ in range(count // WINDOW):
        some = list(islice(drawn, WINDOW))
        sheet = np.zeros((WINDOW * 100, 2000, 3), np.uint8)
        boxes = []
        for row, line in enumerate(some):
            place = Box(8, 100 * row + 8, *line.grey.shape[::-1])
            sheet[place.grown(4, 4).slices] = np.pad(line.grey, 4, "edge")[..., None]
            boxes.append(place.grown(-0.1 * place.height, -0.07 * place.height))
        tally.update(
            _outcome(language, line.text, own) for line, own in zip(some, reader.read(sheet, boxes), strict=True)
        )
    return tally


@click.command()
@click.option("--count", default=160, show_default=True, help="Lines for each language.")
def main(count: int) -> None:
    """The lines have the training's damage, in fonts that it never saw where those have the letters."""
    reader = Reader(2)
    click.echo(f"| Language | {' | '.join(OUTCOMES)} |\n" + "|---" * (1 + len(OUTCOMES)) + "|")
    for language in READ + UNREAD:
        tally = _score(reader, language, count)
        click.echo(f"| {language} | {' | '.join(f'{tally[outcome] / tally.total():.2f}' for outcome in OUTCOMES)} |")


if __name__ == "__main__":
    main()

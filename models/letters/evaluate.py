"""Scores the letter reader on lines in fonts that it never saw: `python -m models.letters.evaluate`."""

import random
from collections import Counter
from itertools import islice

import click

from a11yd.vision.text.letter_reader import LetterReader
from a11yd.vision.text.model_input import FOREIGN
from a11yd.vision.text.reader import is_doubtful, reading_of

from .lines import LATIN, lines


@click.command()
@click.option("--count", default=6000, show_default=True)
def main(count: int) -> None:
    """A line is right if all its characters are, spaces aside."""
    drawn = list(islice(lines(LATIN, random.Random(1), held_out=True), count))
    tally = Counter[tuple[bool, str]]()
    for line, spelling in zip(drawn, LetterReader(1).spell([line.grey for line in drawn]), strict=True):
        is_right = reading_of(spelling.letters).text.replace(" ", "") == line.text.replace(" ", "")
        tally[FOREIGN in line.text, "handed on" if is_doubtful(spelling) else "right" if is_right else "wrong"] += 1
    click.echo("| Lines | Count | Kept and right | Kept and wrong | Handed on |\n|---|---|---|---|---|")
    for is_foreign, name in ((False, "In its alphabet"), (True, "With other characters")):
        counts = [tally[is_foreign, outcome] for outcome in ("right", "wrong", "handed on")]
        click.echo(f"| {name} | {sum(counts)} | {' | '.join(f'{one / sum(counts):.3f}' for one in counts)} |")


if __name__ == "__main__":
    main()

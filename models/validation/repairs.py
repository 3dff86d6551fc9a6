"""Scores the recogniser without each repair in turn: `python -m models.validation.repairs`."""

from pathlib import Path
from statistics import mean

import click

from a11yd.schema.repairs import Repair, left_out
from a11yd.vision.recogniser import Recogniser

from .collect import collect
from .scoring import verdicts_on


@click.command()
@click.option("--screens", type=Path, default=Path("build/validation"), show_default=True)
def main(screens: Path) -> None:
    """Prints each figure with all repairs, and then how it changes without each one."""
    collect(screens.resolve())
    recogniser = Recogniser()

    def score() -> dict[str, list[bool]]:
        results: dict[str, list[bool]] = {}
        for _, figure, is_met, _ in verdicts_on(screens, recogniser):
            results.setdefault(figure, []).append(is_met)
        return dict(sorted(results.items()))

    whole = score()
    click.echo(f"| Without | {' | '.join(whole)} |\n|---{'|---' * len(whole)}|")
    click.echo(f"| Nothing | {' | '.join(f'{mean(cases):.3f}' for cases in whole.values())} |")
    for repair in Repair:
        with left_out(repair):
            results = score()
        gains = (mean(results.get(figure, [False])) - mean(cases) for figure, cases in whole.items())
        click.echo(f"| {repair.name.lower()} | {' | '.join(f'{gain:+.3f}' if gain else '0' for gain in gains)} |")


if __name__ == "__main__":
    main()

"""Scores the whole recogniser on real apps that training never sees: `python -m models.validation`."""

from collections import defaultdict
from pathlib import Path
from statistics import mean

import click

from a11yd.vision.recogniser import Recogniser

from .collect import collect
from .scoring import verdicts_on


@click.command()
@click.option("--screens", type=Path, default=Path("build/validation"), show_default=True)
@click.option("--misses", is_flag=True, help="List each miss.")
def main(screens: Path, misses: bool) -> None:
    """Collects the screenshots that are missing, then scores them all."""
    collect(screens.resolve())
    results = defaultdict(list)
    for file, figure, is_met, subject in verdicts_on(screens, Recogniser()):
        results[figure].append(is_met)
        if misses and not is_met:
            click.echo(f"{file.stem} {figure}: {subject}")
    click.echo("| Figure | Cases | Share |\n|---|---|---|")
    for figure, cases in sorted(results.items()):
        click.echo(f"| {figure} | {len(cases)} | {mean(cases):.3f} |")


if __name__ == "__main__":
    main()

"""Train the letter reader and export it: `python -m models.letters`."""

import click

from ..runs import Run, run_options
from .lines import LATIN
from .reader import train_and_export


@click.command()
@run_options("letters", steps=30000)
def main(run: Run) -> None:
    """Train the letter reader, then export it."""
    train_and_export(run, LATIN)


if __name__ == "__main__":
    main()

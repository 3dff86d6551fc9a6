"""Train the script reader and export it: `python -m models.scripts`."""

import click

from ..letters.reader import train_and_export
from ..runs import Run, run_options
from .recipe import WORLD


@click.command()
@run_options("scripts", steps=12000)
def main(run: Run) -> None:
    """Train the script reader, then export it."""
    train_and_export(run, WORLD)


if __name__ == "__main__":
    main()

"""Train the letter reader and export it: `python -m models.letters`."""

from functools import partial

import click
import torch

from a11yd.vision.strips import HEIGHT

from ..runs import Run, run_options
from . import lines
from .network import Deployed, LetterNet, losses

ROWS = 12


@click.command()
@run_options("letters", steps=30000)
def main(run: Run) -> None:
    """Train the letter reader, then export it."""
    net = LetterNet()
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    run.train(net, partial(losses, net), partial(lines.batches, ROWS))
    run.export(Deployed(net), "strip", torch.zeros(HEIGHT + 1, lines.ROW), free_axes=2)


if __name__ == "__main__":
    main()

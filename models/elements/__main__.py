"""Train the element detector and export it: `python -m models.elements`."""

from functools import partial
from pathlib import Path

import click
import torch

from ..runs import Run, run_options
from .crops import HEIGHT, WIDTH, Crops
from .loss import losses
from .network import Deployed, ElementNet

BATCH = 12


@click.command()
@click.option("--screens", type=Path, default=Path("build/screens/train"), show_default=True)
@run_options("elements", steps=9000)
def main(screens: Path, run: Run) -> None:
    """Train the element detector, then export it."""
    net = ElementNet()
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    run.train(net, partial(losses, net), lambda seed: Crops(screens, seed).batches(BATCH))
    run.export(Deployed(net), "image", torch.zeros(HEIGHT, WIDTH, 3, dtype=torch.uint8), free_axes=2)


if __name__ == "__main__":
    main()

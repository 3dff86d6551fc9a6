"""Train the group detector and export it: `python -m models.groups`."""

from functools import partial
from pathlib import Path

import click
import torch

from ..runs import Run, run_options
from . import pages
from .loss import losses
from .network import Deployed, GroupNet

BATCH = 8


@click.command()
@click.option("--screens", type=Path, default=Path("build/screens/train"), show_default=True)
@click.option("--colormap/--no-colormap", default=True, help="For the ablation.")
@click.option("--prior/--no-prior", default=True, help="For the ablation.")
@run_options("groups", steps=2500)
def main(screens: Path, colormap: bool, prior: bool, run: Run) -> None:
    """Train the group detector, then export it."""
    examples = pages.load(screens)
    net = GroupNet(colormap, pages.band_correlations(examples) if prior else None)
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    run.train(net, partial(losses, net), partial(pages.batches, examples, BATCH))
    run.export(Deployed(net), "screen", torch.zeros(pages.HEIGHT, pages.WIDTH, 6, dtype=torch.uint8), free_axes=2)


if __name__ == "__main__":
    main()

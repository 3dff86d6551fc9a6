"""Train the icon namer, calibrate it and export it: `python -m models.icons`."""

import json
import random
from functools import partial
from pathlib import Path

import click
import torch
from torch import Tensor, nn
from torch.nn import functional

from a11yd.vision.icons import SIDE

from ..runs import Run, run_options
from . import buttons, sources
from .network import IconNet

BATCH = 128
HONESTY = 0.95


def calibrate(net: IconNet, names: list[str], cache: Path) -> float:
    """The lowest confidence at which enough of the names are right, on icon sets that training never saw."""
    icons = sources.collect(sources.HELD_OUT, cache)
    batch = buttons.batch(2 * icons, names, random.Random(0))
    with torch.no_grad():
        confidence, answer = net.eval()(batch["pictures"]).softmax(1).max(1)
    right, conventional = answer == batch["answers"], batch["answers"] > 0
    for bar in torch.arange(0.5, 1, 0.01).tolist():
        spoken = (confidence >= bar) & (answer > 0)
        honest = right[spoken & conventional].float().mean()
        if honest >= HONESTY:
            break
    click.echo(f"Bar {bar:.2f}. Of {conventional.sum()} drawings of conventional icons, ", nl=False)
    click.echo(f"{spoken[conventional].float().mean():.3f} get a name, and {honest:.3f} of those names are right.")
    click.echo(f"Of {(~conventional).sum()} drawings of others, {spoken[~conventional].float().mean():.3f} get a name.")
    return float(bar)


@click.command()
@click.option("--cache", type=Path, default=Path("build/icons"), show_default=True, help="For the rendered icons.")
@run_options("icons", steps=5000)
def main(cache: Path, run: Run) -> None:
    """Train the icon namer, then export it."""
    names = [sources.NONE, *dict.fromkeys(sources.aliases().values())]
    icons = sources.collect(sources.TRAINING, cache / "train.pickle")
    net = IconNet(len(names))

    def losses(batch: dict[str, Tensor]) -> dict[str, Tensor]:
        return {"name": functional.cross_entropy(net(batch["pictures"]), batch["answers"], label_smoothing=0.03)}

    run.train(net, losses, partial(buttons.batches, icons, names, BATCH))
    facts = {"names": json.dumps(names), "bar": f"{calibrate(net, names, cache / 'held-out.pickle'):.2f}"}
    run.export(nn.Sequential(net, nn.Softmax(1)), "icon", torch.zeros(1, 4, SIDE, SIDE), facts=facts)


if __name__ == "__main__":
    main()

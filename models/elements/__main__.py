"""Train the element detector and export it: `python -m models.elements`."""

from functools import partial
from pathlib import Path

import click
import cv2
import torch

from ..training import train
from .crops import HEIGHT, WIDTH, Crops
from .loss import losses
from .network import Deployed, ElementNet

CHECKPOINT = Path(__file__).with_name("checkpoint.pt")
SHIPPED = Path(__file__).parents[2] / "a11yd/vision/weights/elements.onnx"
BATCH = 12


def export(net: ElementNet, file: Path) -> None:
    example = torch.zeros(HEIGHT, WIDTH, 3, dtype=torch.uint8)
    torch.onnx.export(Deployed(net).eval(), (example,), file, input_names=["image"],
                      output_names=["cores", "edges", "labels"], dynamic_axes={"image": {0: "height", 1: "width"}},
                      dynamo=False)  # fmt: skip


@click.command()
@click.option("--screens", type=Path, default=Path("build/screens/train"), show_default=True)
@click.option("--state", type=Path, default=Path("build/elements.pt"), show_default=True, help="A run to go on with.")
@click.option("--steps", default=16000, show_default=True, help="The step to stop at.")
@click.option("--from-shipped", is_flag=True, help="Start from the shipped checkpoint, not from random weights.")
@click.option("--onnx", type=Path, default=SHIPPED, help="Where to export to; by default, into the package.")
@click.option("--checkpoint", type=Path, default=CHECKPOINT, help="Where to save the half-precision checkpoint.")
def main(screens: Path, state: Path, steps: int, from_shipped: bool, onnx: Path, checkpoint: Path) -> None:
    """Train the element detector, then export it."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    net = ElementNet()
    if from_shipped:
        net.load_state_dict(torch.load(CHECKPOINT))
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    train(net, partial(losses, net), lambda seed: Crops(screens, seed).batches(BATCH), steps, state)
    export(net, onnx)
    torch.save({name: value.half() if value.is_floating_point() else value for name, value in net.state_dict().items()},
               checkpoint)  # fmt: skip


if __name__ == "__main__":
    main()

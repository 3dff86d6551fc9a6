"""What every model's training command shares: its options, its checkpoint and its export."""

import functools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click
import cv2
import onnx
import torch
from torch import Tensor, nn

from .training import train

MODELS = Path(__file__).parent


@dataclass
class Run:
    """One training run, which can be resumed."""

    state: Path
    steps: int
    start_from: Path | None
    onnx_file: Path
    checkpoint: Path

    def train(
        self,
        net: nn.Module,
        losses: Callable[[dict[str, Tensor]], dict[str, Tensor]],
        batches: Callable[[int], Iterator[dict[str, Tensor]]],
    ) -> None:
        if self.start_from:
            own = net.state_dict()
            for name, saved in torch.load(self.start_from).items():  # a layer may have gained outputs since
                own[name][tuple(map(slice, saved.shape))] = saved
        train(net, losses, batches, self.steps, self.state)
        halved = {
            name: value.half() if value.is_floating_point() else value for name, value in net.state_dict().items()
        }
        torch.save(halved, self.checkpoint)

    def export(
        self, net: nn.Module, name: str, example: Tensor, free_axes: int = 0, facts: Mapping[str, str] | None = None
    ) -> None:
        """The input's first `free_axes` may have any size. `facts` go into the file's metadata."""
        torch.backends.mha.set_fastpath_enabled(False)  # its fused kernel has no ONNX form
        axes = {name: {axis: f"size{axis}" for axis in range(free_axes)}}
        torch.onnx.export(net.eval(), (example,), self.onnx_file, input_names=[name], dynamic_axes=axes, dynamo=False)
        model = onnx.load(self.onnx_file)
        onnx.helper.set_model_props(model, dict(facts or {}))
        onnx.save(model, self.onnx_file)


def run_options(model: str, steps: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the options of a Run, and passes them to it as `run`."""
    shipped = MODELS.parent / f"a11yd/vision/weights/{model}.onnx"
    options = [
        click.option(
            "--state", type=Path, default=Path(f"build/{model}.pt"), help="A run to go on with, if it exists."
        ),
        click.option("--steps", default=steps, show_default=True, help="The step to stop at."),
        click.option("--start-from", type=Path, help="A checkpoint to start a new run from."),
        click.option("--onnx", "onnx_file", type=Path, default=shipped, help="By default, into the package."),
        click.option("--checkpoint", type=Path, default=MODELS / model / "checkpoint.pt", help="In half precision."),
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_run(**arguments: Any) -> None:
            torch.manual_seed(0)
            torch.set_flush_denormal(True)
            cv2.setNumThreads(1)
            run = Run(**{field.name: arguments.pop(field.name) for field in fields(Run)})
            command(run=run, **arguments)

        decorated: Callable[..., None] = with_run
        for option in options:
            decorated = option(decorated)
        return decorated

    return decorate

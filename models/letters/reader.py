"""Trains a reader of lines on one recipe."""

from functools import partial

import torch

from a11yd.vision.text.model_input import HEIGHT

from ..runs import Run
from . import lines
from .network import Deployed, LetterNet, losses

ROWS = 12


def train_and_export(run: Run, recipe: lines.Recipe) -> None:
    net = LetterNet(len(recipe.alphabet))
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    run.train(net, partial(losses, net), partial(lines.batches, recipe, ROWS))
    run.export(Deployed(net), "strip", torch.zeros(HEIGHT + 1, lines.ROW), free_axes=2)

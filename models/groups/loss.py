"""How wrong the group detector is. A query answers for the group whose symbol it sits on, so no matching is needed."""

import torch
from torch import Tensor
from torch.nn import functional

from .network import GroupNet

QUERIES = 28


def _box_error(boxes: Tensor, wanted: Tensor) -> Tensor:
    """Each side's error as a share of the box, which is about what it takes from the overlap."""
    extent = (wanted[:, 2:] - wanted[:, :2]).clamp(min=4).repeat(1, 2)
    return ((boxes - wanted).abs() / extent * 4).log1p().sum(1) / 2


def losses(net: GroupNet, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    guesses = net(batch["screen"].permute(0, 3, 1, 2).float(), QUERIES)
    count, near = batch["is_symbol"].sum() + 1, batch["weight"] > 0
    blame = torch.where(near, 0.03, 0.5) + 1.5 * batch["is_symbol"]
    proposals = functional.binary_cross_entropy_with_logits(
        guesses.dense_logits, batch["is_symbol"], blame, reduction="sum"
    )
    first_boxes = _box_error(guesses.dense_boxes[near], batch["box"][near]) @ batch["weight"][near]
    is_group = near.gather(1, guesses.cells)
    wanted = batch["box"].gather(1, guesses.cells[..., None].expand(-1, -1, 4))[is_group]
    scores = [
        functional.binary_cross_entropy_with_logits(logits, is_group.float(), reduction="sum")
        for logits in guesses.logits
    ]
    boxes = [_box_error(layer[is_group], wanted).sum() for layer in guesses.boxes]
    return {
        "proposals": 0.5 * proposals / count,
        "first boxes": 0.5 * first_boxes / count,
        "scores": torch.stack(scores).mean() / count,
        "boxes": 2 * torch.stack(boxes).mean() / count,
    }

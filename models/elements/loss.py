"""How wrong the element detector is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from a11yd.vision.detection.model_outputs import FLAGS, LABEL_STRIDE, PLANES, STRIDE

from .network import GEOMETRY, ElementNet, distances

# Marks have few cells, and differ by a few pixels; the others are rare.
STRESS = {"checkbox": 5.0, "radio": 6.0, "icon": 2.5, "switch": 3.0, "combobox": 1.6, "progress": 2.0, "link": 2.0}
FLAG_STRESS = torch.tensor([2.0 if flag in ("checked", "disabled") else 1.0 for flag in FLAGS])


def losses(net: ElementNet, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    geometry, labels = (output.permute(0, 2, 3, 1) for output in net(batch["pixels"].permute(0, 3, 1, 2).float()))
    geometry = geometry.unflatten(3, (len(PLANES), GEOMETRY)).permute(0, 3, 1, 2, 4)
    inside = batch["role"] >= 0
    total = batch["weight"][inside].sum() + 1
    core = functional.binary_cross_entropy_with_logits(
        geometry[..., 0], inside.float(), batch["weight"], reduction="sum"
    )

    crop, plane, row, column = cells = inside.nonzero(as_tuple=True)
    weight, wanted = batch["weight"][cells], batch["edges"][cells]
    # Near edges matter most, since decoding trusts the cells nearest to each edge.
    edges = ((distances(geometry[cells][:, 1:]) - wanted).abs() / (wanted.abs() + 6)).sum(1) @ weight

    step = LABEL_STRIDE // STRIDE
    logits = labels[crop, row // step, column // step].split([len(roles + FLAGS) for roles in PLANES], dim=1)
    role = flags = torch.zeros(())
    for index, roles in enumerate(PLANES):
        own = plane == index
        role_logits, flag_logits = logits[index][own].split([len(roles), len(FLAGS)], dim=1)
        answers = batch["role"][cells][own]
        stress = weight[own] * torch.tensor([STRESS.get(name, 1.0) for name in roles])[answers]
        role = role + functional.cross_entropy(role_logits, answers, reduction="none") @ stress
        wrong = functional.binary_cross_entropy_with_logits(flag_logits, batch["flags"][cells][own], reduction="none")
        flags = flags + wrong @ FLAG_STRESS @ stress
    return {"core": 1.5 * core / total, "edges": 0.7 * edges / total, "role": role / total, "flags": flags / total}

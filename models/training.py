"""The one training loop: resumable, with a progress bar."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

SAVE_EVERY = 200
WARM_UP = 100
COOL_DOWN = 0.45  # of the run


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. Torch's own takes no convolutions and needs bfloat16, which many CPUs emulate."""

    def __init__(self, weights: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(weights, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.08)
                update = weight.grad.lerp(momentum, 0.92).flatten(1)
                update = update / (update.norm() + 1e-7)
                for _ in range(4):
                    gram = update @ update.T
                    update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
                weight.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update.view(weight.shape), alpha=group["lr"])


def train(
    net: nn.Module,
    losses: Callable[[dict[str, Tensor]], dict[str, Tensor]],
    batches: Callable[[int], Iterator[dict[str, Tensor]]],
    steps: int,
    state_file: Path,
) -> None:
    """Train up to step `steps`, going on from `state_file` if it exists. `batches` takes a seed."""
    kernels = [weight for weight in net.parameters() if weight.dim() > 1 and weight.shape[-1] > 1]
    others = [weight for weight in net.parameters() if not any(weight is kernel for kernel in kernels)]
    optimisers = [Muon(kernels, 0.012, 0.03), torch.optim.AdamW(others, 0.003, weight_decay=0.01, fused=True)]
    first = 0
    if state_file.exists():
        state = torch.load(state_file)
        net.load_state_dict(state["net"])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        first = state["step"]
    net.train()
    shown: dict[str, float] = {}
    progress = tqdm(range(first + 1, steps + 1), initial=first, total=steps, unit="step", mininterval=5)
    for step, batch in zip(progress, batches(first), strict=False):
        parts = losses(batch)
        net.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        for optimiser in optimisers:
            rate = min(step / WARM_UP, 1, 0.01 + (1 - step / steps) / COOL_DOWN)
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * rate
            optimiser.step()
        shown = {name: 0.98 * shown.get(name, part.item()) + 0.02 * part.item() for name, part in parts.items()}
        progress.set_postfix(shown, refresh=False)
        if step % SAVE_EVERY == 0 or step == steps:
            saved = [optimiser.state_dict() for optimiser in optimisers]
            state_file.parent.mkdir(parents=True, exist_ok=True)
            torch.save({"net": net.state_dict(), "optimisers": saved, "step": step}, state_file.with_suffix(".new"))
            state_file.with_suffix(".new").replace(state_file)

"""The Muon optimiser, for convolutions.

PyTorch's own takes matrices alone and works in bfloat16, which most CPUs only emulate: its update
then costs more than the rest of a step.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
QUINTIC, ROUNDS = (3.4445, -4.775, 2.0315), 5
"""The Newton-Schulz iteration that takes every singular value to about 1."""
ADAM_STEP = 0.2
"""The size of a typical step of Adam's at a rate of 1. Matching it lets both share one rate."""


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[Tensor], rate: float, *, weight_decay: float) -> None:
        super().__init__(weights, {"lr": rate, "weight_decay": weight_decay})

    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                mean = self.state[weight].setdefault("mean", torch.zeros_like(weight))
                mean.lerp_(weight.grad, 1 - MOMENTUM)
                ahead = weight.grad.lerp(mean, MOMENTUM).flatten(1)
                update = _orthogonal(ahead) * ADAM_STEP * max(ahead.shape) ** 0.5
                weight.data.mul_(1 - group["lr"] * group["weight_decay"])
                weight.data.sub_(update.view(weight.shape), alpha=group["lr"])


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = QUINTIC
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix

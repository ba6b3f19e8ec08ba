"""Muon (Jordan et al. 2024): gradient descent with momentum, in which each matrix's step is made orthogonal.

Rare directions then move as fast as common ones, and a small network learns in a fraction of the steps that Adam needs.
torch's own version computes in bfloat16, which most processors do slowly.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.85
DECAY = 0.05
_ROUNDS = 4
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.775, 2.0315


def orthogonalized(matrices: Tensor) -> Tensor:
    """Bring the singular values of each matrix in a stack near 1, by Newton-Schulz steps. The least only grow."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalized(matrices.mT).mT
    matrices = matrices / (matrices.square().sum(dim=(1, 2), keepdim=True).sqrt() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrices.bmm(matrices.mT)
        matrices = matrices.baddbmm(gram.baddbmm(gram, gram, beta=_CUBIC, alpha=_QUINTIC), matrices, beta=_LINEAR)
    return matrices


class Muon:
    """Matrices of one shape are stacked, and take their steps together."""

    def __init__(self, matrices: Iterable[Tensor]) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        self._stacks = [(alike, torch.zeros(len(alike), *shape)) for shape, alike in by_shape.items()]

    def step(self, rate: float) -> None:
        """Move against the gradients, with Nesterov's momentum."""
        with torch.no_grad():
            for alike, momentum in self._stacks:
                gradients = torch.stack([matrix.grad for matrix in alike if matrix.grad is not None])
                momentum.lerp_(gradients, 1 - MOMENTUM)
                length = rate * max(1, momentum.shape[1] / momentum.shape[2]) ** 0.5
                for matrix, step in zip(alike, orthogonalized(gradients.lerp_(momentum, MOMENTUM)), strict=True):
                    matrix.mul_(1 - rate * DECAY).sub_(step, alpha=length)

"""Muon (Jordan et al., 2024). torch.optim.Muon always works in bfloat16, which many CPUs only emulate."""

from collections.abc import Sequence

import torch
from torch import Tensor

from operations import MATRIX_TYPE

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
MOMENTUM = 0.95


def orthogonalised(update: Tensor) -> Tensor:
    is_tall = update.shape[0] > update.shape[1]
    matrix: Tensor = ((update.T if is_tall else update) / (update.norm() + 1e-7)).to(MATRIX_TYPE).contiguous()
    linear, cubic, quintic = NEWTON_SCHULZ
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix.T if is_tall else matrix


class Muon:
    def __init__(self, matrices: Sequence[Tensor], weight_decay: float) -> None:
        self.matrices = matrices
        self.weight_decay = weight_decay
        self.momenta = [torch.zeros_like(matrix) for matrix in matrices]

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
                if matrix.grad is None:
                    continue
                momentum.lerp_(matrix.grad, 1 - MOMENTUM)
                update = orthogonalised(matrix.grad.lerp(momentum, MOMENTUM))
                # This factor gives updates the size of AdamW's, so that one rate serves both.
                size = 0.2 * max(matrix.shape) ** 0.5
                matrix.mul_(1 - rate * self.weight_decay).sub_(update, alpha=rate * size)

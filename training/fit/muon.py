"""Muon (Jordan et al., 2024). torch.optim.Muon always works in bfloat16, which many CPUs only emulate."""

from collections.abc import Sequence

import torch
from torch import Tensor

from operations import MATRIX_TYPE

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
MOMENTUM = 0.95


def orthogonalised(updates: Tensor) -> Tensor:
    """Of a stack of matrices."""
    is_tall = updates.shape[1] > updates.shape[2]
    norms = updates.norm(dim=(1, 2), keepdim=True) + 1e-7
    stack: Tensor = ((updates.mT if is_tall else updates) / norms).to(MATRIX_TYPE).contiguous()
    linear, cubic, quintic = NEWTON_SCHULZ
    for _ in range(5):
        gram = stack @ stack.mT
        stack = torch.baddbmm(stack, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), stack, beta=linear)
    return stack.mT if is_tall else stack


class Muon:
    def __init__(self, matrices: Sequence[Tensor], weight_decay: float) -> None:
        shapes = dict.fromkeys(matrix.shape for matrix in matrices)
        self.stacks = [[matrix for matrix in matrices if matrix.shape == shape] for shape in shapes]
        self.weight_decay = weight_decay
        self.momenta = [torch.zeros_like(torch.stack(stack)) for stack in self.stacks]

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for matrices, momenta in zip(self.stacks, self.momenta, strict=True):
                gradients = torch.stack([0 * each if each.grad is None else each.grad for each in matrices])
                momenta.lerp_(gradients, 1 - MOMENTUM)
                # This factor gives updates the size of AdamW's, so that one rate serves both.
                size = 0.2 * max(matrices[0].shape) ** 0.5
                updates = orthogonalised(gradients.lerp(momenta, MOMENTUM)).float().contiguous()
                torch._foreach_mul_(matrices, 1 - rate * self.weight_decay)
                torch._foreach_sub_(matrices, updates.unbind(), alpha=rate * size)

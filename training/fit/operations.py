"""Layers that train several times faster on a CPU than PyTorch's own, and export as the plain ones."""

from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# Four times as fast as float32 where the processor has it, and far slower where it is emulated.
MATRIX_TYPE = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
# oneDNN compiles a kernel for each new shape, so rows are padded to a multiple of this.
ROW_BLOCK = 128


class Linear(nn.Linear):
    """Multiplies in MATRIX_TYPE while training, and returns that type."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return super().forward(input)
        values = input.to(MATRIX_TYPE)
        bias = None if self.bias is None else self.bias.to(MATRIX_TYPE)
        if len(values) % ROW_BLOCK == 0:
            return functional.linear(values, self.weight.to(MATRIX_TYPE), bias)
        return functional.linear(whole_blocks(values), self.weight.to(MATRIX_TYPE), bias)[: len(values)]


def whole_blocks(rows: Tensor) -> Tensor:
    return functional.pad(rows, (0, 0, 0, -len(rows) % ROW_BLOCK))


class RowSum:
    """For each row of `indices`, the sum of those rows of a table."""

    def __init__(self, indices: Tensor) -> None:
        self.indices = indices

    def __call__(self, table: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            gathered = [table.index_select(0, column) for column in self.indices.unbind(1)]
            return sum(gathered[1:], gathered[0])
        result: Tensor = RowSumFunction.apply(table, self)  # type: ignore[no-untyped-call]
        return result

    @cached_property
    def readers(self) -> Tensor:
        """The rows of the result, in the order of the table rows that they read."""
        return self.indices.flatten().argsort() // self.indices.shape[1]

    @cached_property
    def reader_counts(self) -> Tensor:
        return self.indices.flatten().bincount()


class RowSumFunction(torch.autograd.Function):
    """The gradient is a row sum too, which is twenty times as fast as scattering."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, row_sum: RowSum) -> Tensor:
        ctx.row_sum, ctx.table_rows = row_sum, len(table)
        return functional.embedding_bag(row_sum.indices, table.detach(), mode="sum")

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        counts = functional.pad(ctx.row_sum.reader_counts, (0, ctx.table_rows - len(ctx.row_sum.reader_counts)))
        starts = counts.cumsum(0) - counts
        return functional.embedding_bag(ctx.row_sum.readers, gradients[0].contiguous(), starts, mode="sum"), None


def rows(table: Tensor, indices: Tensor) -> Tensor:
    """table[indices]"""
    if torch.onnx.is_in_onnx_export():
        return table[indices]
    return RowSum(indices.reshape(-1, 1))(table).reshape(*indices.shape, table.shape[1])


def range_sums(table: Tensor, ranges: Tensor) -> Tensor:
    """For each (start, end), the sum of those rows of a table. The ranges follow each other from row 0."""
    if torch.onnx.is_in_onnx_export():
        # In float32 a running sum would make a molecule's result depend on those before it.
        running = functional.pad(table, (0, 0, 1, 0)).double().cumsum(0)
        return (running[ranges[:, 1]] - running[ranges[:, 0]]).float()
    owners = torch.repeat_interleave(ranges[:, 1] - ranges[:, 0]).long()
    return table.new_zeros(len(ranges), table.shape[1]).index_add(0, owners, table[: len(owners)])

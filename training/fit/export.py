"""Joins checkpoints into one ONNX ensemble."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from checkpoints import load_network
from energies import OUTPUT_AXES, Energies
from tensors import TensorSet

# The fields of Energies, as TypeScript names them.
OUTPUT_NAMES = ("pKa", "coupling", "expectedError", "logP", "logPError", "ionCost", "ionCoupling")


class Ensemble(nn.Module):
    def __init__(self, checkpoints: list[Path], input_names: list[str]) -> None:
        super().__init__()
        self.members = nn.ModuleList(load_network(path) for path in checkpoints)
        self.input_names = input_names

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        inputs = dict(zip(self.input_names, tensors, strict=True))
        return tuple(Energies.side_by_side([member(inputs) for member in self.members]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tensors", type=Path, help="any set of tensors, for its layout and an example")
    parser.add_argument("output", type=Path)
    parser.add_argument("checkpoints", type=Path, nargs="+")
    options = parser.parse_args()

    molecules = TensorSet([options.tensors])
    example = molecules.batch(np.arange(16)).inputs
    axes = {name: spec["per"] for name, spec in molecules.layout["inputs"].items()}
    axes |= dict(zip(OUTPUT_NAMES, OUTPUT_AXES.values(), strict=True))
    torch.onnx.export(
        Ensemble(options.checkpoints, list(example)).eval(),
        tuple(example.values()),
        options.output,
        input_names=list(example),
        output_names=list(OUTPUT_NAMES),
        dynamic_axes={name: {0: axis} for name, axis in axes.items()},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    main()

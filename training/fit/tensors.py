"""Reads the arrays that training/labels/tensor-set.ts writes, and cuts batches from them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

AXES = ("atom", "site", "pair", "label")
LABEL_WIDTH = 9
# For cross-validation, the molecules take these in turn.
FOLDS = 4
# The fields of Energies, as teach.py writes them.
TAUGHT_AXES = {"pka": "site", "coupling": "pair", "expected_error": "site"}

Indices = npt.NDArray[np.int64]


@dataclass
class Batch:
    inputs: dict[str, Tensor]
    labels: Tensor
    # For each axis, the molecule that each row belongs to and the row's position within it.
    owner: dict[str, Tensor]
    position: dict[str, Tensor]
    site_counts: Tensor
    # Empty unless the network learns from teachers.
    taught: dict[str, Tensor]


def read_labels(folder: Path, with_trust: bool) -> npt.NDArray[np.float32]:
    """The last column is the weight, which doubt.py may have given reason to lower."""
    labels = np.fromfile(folder / "labels.bin", np.float32).reshape(-1, LABEL_WIDTH)
    if with_trust and (folder / "trust.npy").exists():
        labels[:, -1] *= np.load(folder / "trust.npy")
    return labels


class TensorSet:
    def __init__(self, folders: list[Path], with_teachers: bool = False, with_trust: bool = False) -> None:
        self.layout: dict[str, Any] = json.loads((folders[0] / "layout.json").read_text())

        def read(name: str, dtype: str, width: int) -> npt.NDArray[Any]:
            return np.concatenate([np.fromfile(each / f"{name}.bin", dtype) for each in folders]).reshape(-1, width)

        self.arrays = {name: read(name, spec["type"], spec["width"]) for name, spec in self.layout["inputs"].items()}
        self.labels = np.concatenate([read_labels(folder, with_trust) for folder in folders])
        self.taught = {
            name: np.concatenate([np.load(folder / f"taught-{name}.npy") for folder in folders])
            for name in (TAUGHT_AXES if with_teachers else ())
        }
        self.counts = dict(zip(AXES, read("rows", "int32", len(AXES)).astype(np.int64).T, strict=True))
        self.starts = {axis: np.cumsum(counts) - counts for axis, counts in self.counts.items()}

    def __len__(self) -> int:
        return len(self.counts["atom"])

    def batch(self, molecules: Indices) -> Batch:
        owner, position, rows, offsets = {}, {}, {}, {}
        for axis in AXES:
            counts = self.counts[axis][molecules]
            offsets[axis] = np.cumsum(counts) - counts
            owner[axis] = np.repeat(np.arange(len(molecules)), counts)
            position[axis] = np.arange(counts.sum()) - offsets[axis][owner[axis]]
            rows[axis] = self.starts[axis][molecules][owner[axis]] + position[axis]
        inputs = {}
        for name, spec in self.layout["inputs"].items():
            values = self.arrays[name][rows[spec["per"]]]
            if indexes := spec.get("indexes"):
                shift = offsets[indexes["axis"]][owner[spec["per"]]] * indexes["stride"]
                values = values + shift[:, None].astype(np.int32)
            inputs[name] = torch.from_numpy(values)
        return Batch(
            inputs,
            torch.from_numpy(self.labels[rows["label"]]),
            {axis: torch.from_numpy(values) for axis, values in owner.items()},
            {axis: torch.from_numpy(values) for axis, values in position.items()},
            torch.from_numpy(self.counts["site"][molecules]),
            {name: torch.from_numpy(values[rows[TAUGHT_AXES[name]]]) for name, values in self.taught.items()},
        )

    def batches(self, size: int, order: Indices | None = None) -> Iterator[Batch]:
        order = np.arange(len(self)) if order is None else order
        for start in range(0, len(order), size):
            yield self.batch(order[start : start + size])

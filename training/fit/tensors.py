"""Reads the arrays that training/labels/tensor-set.ts writes, and cuts batches from them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from energies import OUTPUT_AXES

AXES = ("molecule", "atom", "site", "pair", "label")

# Labels are grouped by site count, so that a few large molecules do not make all pay for 2^12 states.
SITE_COUNT_GROUPS = (6, 9, 12)

Indices = npt.NDArray[np.int64]


class LabelGroup(NamedTuple):
    most_sites: int
    in_octanol: bool
    rows: Tensor


@dataclass
class Batch:
    inputs: dict[str, Tensor]
    # By the names of their columns.
    labels: dict[str, Tensor]
    label_groups: list[LabelGroup]
    # For each molecule, what octanol costs it with each number of protons.
    charge_costs: Tensor
    # For each axis, the molecule that each row belongs to and the row's position within it.
    owner: dict[str, Tensor]
    position: dict[str, Tensor]
    site_counts: Tensor
    # Empty unless the network learns from teachers.
    taught: dict[str, Tensor]


class TensorSet:
    def __init__(self, folders: list[Path], with_teachers: bool = False) -> None:
        self.layout: dict[str, Any] = json.loads((folders[0] / "layout.json").read_text())

        def read(name: str, dtype: str, width: int) -> npt.NDArray[Any]:
            return np.concatenate([np.fromfile(each / f"{name}.bin", dtype) for each in folders]).reshape(-1, width)

        self.arrays = {name: read(name, spec["type"], spec["width"]) for name, spec in self.layout["inputs"].items()}
        self.labels = read("labels", "float32", len(self.layout["labelColumns"]))
        self.charge_costs = read("chargeCosts", "float32", self.layout["mostSites"] + 1)
        self.taught = {
            name: np.concatenate([np.load(folder / f"taught-{name}.npy") for folder in folders])
            for name in (OUTPUT_AXES if with_teachers else ())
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
        labels, site_counts = self.labels[rows["label"]], self.counts["site"][molecules]
        in_octanol = labels[:, self.layout["labelColumns"].index("inOctanol")].astype(np.int64)
        groups = 2 * np.searchsorted(SITE_COUNT_GROUPS, site_counts[owner["label"]]) + in_octanol
        return Batch(
            inputs,
            dict(zip(self.layout["labelColumns"], torch.from_numpy(labels).T, strict=True)),
            [
                LabelGroup(
                    SITE_COUNT_GROUPS[group // 2], group % 2 == 1, torch.from_numpy(np.flatnonzero(groups == group))
                )
                for group in np.unique(groups).tolist()
            ],
            torch.from_numpy(self.charge_costs[molecules]),
            {axis: torch.from_numpy(values) for axis, values in owner.items()},
            {axis: torch.from_numpy(values) for axis, values in position.items()},
            torch.from_numpy(site_counts),
            {name: torch.from_numpy(values[rows[OUTPUT_AXES[name]]]) for name, values in self.taught.items()},
        )

    def batches(self, size: int, order: Indices | None = None) -> Iterator[Batch]:
        order = np.arange(len(self)) if order is None else order
        for start in range(0, len(order), size):
            yield self.batch(order[start : start + size])

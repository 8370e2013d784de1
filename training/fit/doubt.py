"""Trusts a doubtful pKa less the further it lies from a network that has not seen it, but has seen its analogues."""

import argparse
from pathlib import Path

import numpy as np
import torch

from checkpoints import load_network
from objective import fit
from tensors import FOLDS, TensorSet

# A miss counts against a value beyond this, plus so many times the error that the network expects of such a site.
LEAST_TOLERANCE = 0.6
EXPECTED_ERRORS = 2
# A network will learn a lone value by heart unless its weight is very small.
STEEPNESS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tensors", type=Path, nargs="+")
    parser.add_argument("--folds", type=Path, nargs=FOLDS, required=True, help="trained with --leave-out 0, 1, …")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)

    molecules = TensorSet(options.tensors)
    label_folds = np.repeat(np.arange(len(molecules)) % FOLDS, molecules.counts["label"])
    trust = np.ones(len(molecules.labels), "float32")
    for fold, checkpoint in enumerate(options.folds):
        network = load_network(checkpoint)
        parts = []
        for batch in molecules.batches(128, np.arange(fold, len(molecules), FOLDS)):
            predicted, expected_error = fit(batch, network(batch.inputs))
            miss = (predicted[:, 0] - batch.labels[:, 6]).abs()
            parts.append(((LEAST_TOLERANCE + EXPECTED_ERRORS * expected_error) / miss).clamp(max=1) ** STEEPNESS)
        trust[label_folds == fold] = torch.cat(parts).numpy()

    for folder in options.tensors:
        is_doubtful = np.fromfile(folder / "doubtful.bin", "int32") == 1
        own, trust = np.split(trust, [len(is_doubtful)])
        np.save(folder / "trust.npy", np.where(is_doubtful, own, 1))
        print(f"{folder}: {(is_doubtful & (own < 0.5)).sum()} values count less than half")


if __name__ == "__main__":
    main()

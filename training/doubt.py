"""Trusts a measured pKa less the further it lies from a network that has not seen it, but has seen its analogues."""

import argparse
from pathlib import Path

import numpy as np
import torch

from checkpoints import load_network
from objective import fit, is_pka
from tensors import FOLDS, TensorSet, read_labels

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
            miss = (predicted[:, 0] - batch.labels[:, 6]).abs() * is_pka(batch.labels)
            parts.append(((LEAST_TOLERANCE + EXPECTED_ERRORS * expected_error) / miss).clamp(max=1) ** STEEPNESS)
        trust[label_folds == fold] = torch.cat(parts).numpy()

    print(f"{(trust < 0.5).sum()} values count less than half")
    for folder in options.tensors:
        own, trust = np.split(trust, [len(read_labels(folder, with_trust=False))])
        np.save(folder / "trust.npy", own)


if __name__ == "__main__":
    main()

"""Labels a set of tensors with the site energies of several networks, for one network to learn from."""

import argparse
from pathlib import Path

import numpy as np
import torch

from checkpoints import load_network
from network import OUTPUT_AXES, Energies
from tensors import TensorSet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tensors", type=Path)
    parser.add_argument("teachers", type=Path, nargs="+")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)

    # Training mode has the fast matrix type, whose rounding is far below the teachers' spread.
    teachers = [load_network(path).train() for path in options.teachers]
    batches = TensorSet([options.tensors]).batches(128)
    answers = [Energies.side_by_side([teacher(batch.inputs) for teacher in teachers]) for batch in batches]
    taught = {name: torch.cat([getattr(each, name) for each in answers]).numpy() for name in OUTPUT_AXES}

    least, greatest = np.fromfile(options.tensors / "limits.bin", "float32").reshape(-1, 2).T
    mean = taught["pka"].mean(1)
    taught["pka"] += (mean.clip(least, greatest) - mean)[:, None]
    for name, values in taught.items():
        np.save(options.tensors / f"taught-{name}.npy", values)


if __name__ == "__main__":
    main()

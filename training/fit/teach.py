"""Labels sets of tensors with the site energies of several networks, for one network to learn from."""

import argparse
from pathlib import Path

import numpy as np
import torch

from checkpoints import load_network
from energies import OUTPUT_AXES, Energies
from tensors import TensorSet


def consensus(answers: list[Energies]) -> Energies:
    teachers = Energies.side_by_side(answers)
    means = Energies(*(columns.mean(1, keepdim=True) for columns in teachers))
    # The student's columns share all but their last layer, so the teachers' spread has to go into its errors.
    return means._replace(
        pka=teachers.pka,
        coupling=teachers.coupling,
        expected_error=torch.hypot(means.expected_error, 2 * teachers.pka.std(1, keepdim=True)),
        log_p_error=torch.hypot(means.log_p_error, 2 * teachers.log_p.std(1, keepdim=True)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tensors", type=Path, nargs="+")
    parser.add_argument("--teachers", type=Path, nargs="+", required=True, help="the student gets a column for each")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)

    # Training mode has the fast matrix type, whose rounding is far below the teachers' spread.
    teachers = [load_network(path).train() for path in options.teachers]
    for folder in options.tensors:
        answers = [consensus([each(batch.inputs) for each in teachers]) for batch in TensorSet([folder]).batches(1024)]
        taught = {name: torch.cat([getattr(each, name) for each in answers]).numpy() for name in OUTPUT_AXES}
        least, greatest = np.fromfile(folder / "limits.bin", "float32").reshape(-1, 2).T
        mean = taught["pka"].mean(1)
        taught["pka"] += (mean.clip(least, greatest) - mean)[:, None]
        for name, values in taught.items():
            np.save(folder / f"taught-{name}.npy", values)


if __name__ == "__main__":
    main()

"""What a network says about a batch of molecules."""

from typing import NamedTuple

import torch
from torch import Tensor


class Energies(NamedTuple):
    """One column per ensemble member. src/ml/network/network.ts says what they mean."""

    pka: Tensor
    coupling: Tensor
    expected_error: Tensor
    log_p: Tensor
    log_p_error: Tensor
    ion_cost: Tensor
    ion_coupling: Tensor

    def as_served(self) -> "Energies":
        """The members' mean. Its ladder can differ from all of theirs, where they favour different tautomers."""
        return self._replace(pka=self.pka.mean(1, keepdim=True), coupling=self.coupling.mean(1, keepdim=True))

    @staticmethod
    def side_by_side(members: list["Energies"]) -> "Energies":
        return Energies(*(torch.cat(columns, 1) for columns in zip(*members, strict=True)))


# What a row of each field stands for.
OUTPUT_AXES = dict(zip(Energies._fields, ("site", "pair", "site", "molecule", "molecule", "site", "pair"), strict=True))

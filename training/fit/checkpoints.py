"""A checkpoint holds a network's shape and weights, and what its optimisers need to resume."""

from pathlib import Path
from typing import Any

import torch

from network import Network


def load_network(path: Path, members: int | None = None, reach: float | None = None) -> Network:
    """With `members`, a network of one output column becomes one that repeats it."""
    checkpoint = torch.load(path)
    shape, weights = checkpoint["shape"], checkpoint["weights"]
    if reach:
        shape["reach"] = reach
    if members not in (None, shape["members"]):
        shape["members"] = members
        for name in weights:
            if name.startswith(("pka_output", "coupling_output")):
                weights[name] = weights[name].repeat_interleave(members, 0)
    network = Network(**shape)
    network.load_state_dict(weights)
    return network.eval()


def save_checkpoint(path: Path, network: Network, **progress: Any) -> None:
    unfinished = path.with_suffix(".part")
    torch.save({"shape": network.shape, "weights": network.state_dict(), **progress}, unfinished)
    unfinished.replace(path)

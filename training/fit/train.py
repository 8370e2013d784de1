"""Fits one network to sets of tensors. A run that was stopped resumes from its last epoch."""

import argparse
import math
import time
from pathlib import Path

import numpy as np
import torch

from checkpoints import load_network, save_checkpoint
from distillation import teacher_loss
from muon import Muon
from network import Network
from objective import fit, is_measurable, label_loss
from tensors import TensorSet

WARM_UP_STEPS = 100
REHEARSAL_WEIGHT = 1.5


def score(network: Network, molecules: TensorSet) -> str:
    network.eval()
    errors = []
    with torch.no_grad():
        for batch in molecules.batches(1024):
            predicted = fit(batch, network(batch.inputs).as_served()).predicted[:, 0]
            errors.append((predicted - batch.labels["value"])[is_measurable(batch)])
    error = torch.cat(errors)
    return f"RMSE {error.square().mean().sqrt():.3f} MAE {error.abs().mean():.3f}"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("tensors", type=Path, nargs="+")
    parser.add_argument("--distil", action="store_true", help="learn what teach.py wrote instead of the labels")
    parser.add_argument("--start", type=Path, help="a checkpoint to take the shape and first weights from")
    parser.add_argument("--rehearse", type=Path, nargs="+", help="tensors whose labels are fitted beside the teachers")
    parser.add_argument("--shield-pka", action="store_true", help="let no logP or logD pull on an energy in water")
    parser.add_argument("--reach", type=float, help="a new limit on the couplings of --start: see network.py")
    parser.add_argument("--validate", type=Path, nargs="*", default=[])
    parser.add_argument("--epochs", type=int, required=True)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--batch", type=int, default=128)
    parser.add_argument("--dropout", type=float, default=0.0)
    parser.add_argument("--weight-decay", type=float, default=0.05)
    parser.add_argument("--width", type=int, default=128)
    parser.add_argument("--depth", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    began = time.monotonic()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    molecules = TensorSet(options.tensors, options.distil)
    validation = {path.name: TensorSet([path]) for path in options.validate}
    rehearsed = TensorSet(options.rehearse) if options.rehearse else None
    members = molecules.taught["pka"].shape[1] if options.distil else 1
    if options.start:
        network = load_network(options.start, members, options.reach)
    else:
        network = Network(molecules.layout, options.width, options.depth, members)
    network.dropout = options.dropout

    def is_hidden_matrix(name: str, parameter: torch.Tensor) -> bool:
        return name.endswith(".weight") and parameter.ndim == 2 and "output" not in name

    parameters = list(network.named_parameters())
    muon = Muon([each for name, each in parameters if is_hidden_matrix(name, each)], options.weight_decay)
    adam = torch.optim.AdamW(
        [each for name, each in parameters if not is_hidden_matrix(name, each)], weight_decay=0, fused=True
    )
    first_epoch = 0
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint)
        network.load_state_dict(saved["weights"])
        adam.load_state_dict(saved["adam"])
        muon.momenta, first_epoch = saved["muon"], saved["epochs"]

    steps_per_epoch = math.ceil(len(molecules) / options.batch)
    for epoch in range(first_epoch, options.epochs):
        network.train()
        losses = []
        random = np.random.default_rng([options.seed, epoch])
        for step, batch in enumerate(
            molecules.batches(options.batch, random.permutation(len(molecules))), epoch * steps_per_epoch
        ):
            remaining = 1 - step / (options.epochs * steps_per_epoch)
            rate = options.rate * min((step + 1) / WARM_UP_STEPS, 1) * remaining
            energies = network(batch.inputs)
            loss = (
                teacher_loss(batch, energies) if options.distil else label_loss(batch, energies, not options.shield_pka)
            )
            if rehearsed:
                extra = rehearsed.batch(random.integers(len(rehearsed), size=options.batch))
                energies = network(extra.inputs).as_served()
                # Only the teachers know how large the errors are on molecules that were not fitted.
                energies = energies._replace(
                    expected_error=energies.expected_error.detach(), log_p_error=energies.log_p_error.detach()
                )
                loss = loss + REHEARSAL_WEIGHT * label_loss(extra, energies, not options.shield_pka)
            network.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            adam.param_groups[0]["lr"] = rate
            adam.step()
            muon.step(rate)
            losses.append(loss.detach())

        save_checkpoint(options.checkpoint, network, epochs=epoch + 1, adam=adam.state_dict(), muon=muon.momenta)
        scores = "".join(f" | {name} {score(network, each)}" for name, each in validation.items())
        print(
            f"epoch {epoch + 1} {time.monotonic() - began:.0f}s loss {torch.stack(losses).mean():.3f}{scores}",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""From site energies to the labelled quantities, by summing over every microstate."""

import math
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from network import Energies
from tensors import Batch

LN10 = math.log(10)
# Molecules are grouped by site count, so that a few large ones do not make all pay for 2^12 states.
SITE_COUNT_GROUPS = (4, 7, 9, 12)
EXCLUDED = -1e4
# Errors beyond this count linearly: measured and calculated labels both hold gross mistakes.
HUBER_WIDTH = 0.5
# Above this, calculated values are too unreliable to hold a prediction down.
ROUGH_LABELS_END = 11.5


class Fit(NamedTuple):
    # One column per ensemble member.
    predicted: Tensor
    expected_error: Tensor


@cache
def state_table(sites: int) -> tuple[Tensor, Tensor, Tensor]:
    """Each state's bits, its occupancies, and the products of its occupancies in the order of the pairs."""
    bits = torch.arange(2**sites, dtype=torch.int32)
    occupancy = ((bits[:, None] >> torch.arange(sites)) & 1).float()
    later, earlier = torch.tril_indices(sites, sites, -1)
    return bits, occupancy, occupancy[:, later] * occupancy[:, earlier]


def padded(batch: Batch, axis: str, values: Tensor, size: int) -> Tensor:
    """[molecules, members, size] from one row per site or pair."""
    table = values.new_zeros(len(batch.site_counts), size, values.shape[1])
    return table.index_put((batch.owner[axis], batch.position[axis]), values).transpose(1, 2)


def fit(batch: Batch, energies: Energies) -> Fit:
    # The network expands about the reference occupancies; this is the same change of origin as in network.ts.
    occupancy = batch.inputs["sitePriors"][:, 1:]
    later, earlier = batch.inputs["pairSites"].long().T
    pka = energies.pka.index_add(0, later, energies.coupling * occupancy[earlier])
    pka = pka.index_add(0, earlier, energies.coupling * occupancy[later])

    most = SITE_COUNT_GROUPS[-1]
    pkas = padded(batch, "site", pka, most)
    couplings = padded(batch, "pair", energies.coupling, most * (most - 1) // 2)
    errors = padded(batch, "site", energies.expected_error, most)[:, 0]
    owners = batch.owner["label"]
    site_counts = batch.site_counts[owners]
    groups = torch.bucketize(site_counts, torch.tensor(SITE_COUNT_GROUPS))
    predicted = pka.new_zeros(len(owners), pka.shape[1])
    expected_error = pka.new_zeros(len(owners))

    for group, sites in enumerate(SITE_COUNT_GROUPS):
        chosen = (groups == group).nonzero()[:, 0]
        if len(chosen) == 0:
            continue
        bits, occupied, both_occupied = state_table(sites)
        molecules = owners[chosen]
        log_weights = LN10 * (
            pkas[molecules, :, :sites] @ occupied.T
            - couplings[molecules, :, : both_occupied.shape[1]] @ both_occupied.T
        )
        protons, mask, pattern = batch.labels[chosen, :6].int().reshape(-1, 2, 3, 1).unbind(2)
        exists = bits < (1 << site_counts[chosen, None, None])
        in_set = (occupied.sum(1) == protons) & ((bits & mask) == pattern) & exists
        log_weights = torch.where(in_set[:, :, None], log_weights[:, None], EXCLUDED)
        # Clamping keeps exp() away from denormal results, which are very slow.
        largest = log_weights.detach().amax(3, keepdim=True)
        weights = (log_weights - largest).clamp(min=-30).exp()
        sums = weights.sum(3)
        log_sums = (sums.log() + largest[..., 0]) / LN10
        predicted = predicted.index_put((chosen,), log_sums[:, 0] - log_sums[:, 1])

        occupancies = (weights[:, :, 0] / sums[:, :, :1]).detach() @ occupied
        shares = (occupancies[:, 0] - occupancies[:, 1]).abs()
        mean_error = (shares * errors[molecules, :sites]).sum(1) / shares.sum(1).clamp(min=1e-6)
        expected_error = expected_error.index_put((chosen,), mean_error)
    return Fit(predicted, expected_error)


def is_pka(labels: Tensor) -> Tensor:
    """Tells measured steps from bounds and from ratios within one charge."""
    return (labels[:, 0] != labels[:, 3]) & (labels[:, 7] == 0)


def label_loss(batch: Batch, energies: Energies, tolerance: float = 0.0) -> Tensor:
    """With a tolerance, the labels only keep predictions from straying further than that."""
    result = fit(batch, energies)
    value, bound, weight = batch.labels[:, 6:].chunk(3, dim=1)
    if tolerance:
        bound = torch.where((value > ROUGH_LABELS_END) & (bound == 0), 1, bound)
    residual = result.predicted - value
    residual = torch.where(residual * bound > 0, 0, functional.softshrink(residual, tolerance))
    huber = functional.smooth_l1_loss(residual, torch.zeros_like(residual), beta=HUBER_WIDTH, reduction="none")
    loss: Tensor = (weight * huber).mean(1).sum() / len(batch.site_counts)
    if tolerance:
        return loss
    # The Laplace likelihood of the error trains the error estimate alone.
    steps = is_pka(batch.labels)
    scale = result.expected_error[steps]
    surprise: Tensor = residual.detach().mean(1).abs()[steps] / scale + scale.log()
    return loss + 0.1 * surprise.sum() / len(batch.site_counts)

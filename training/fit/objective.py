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
SITE_COUNT_GROUPS = (6, 9, 12)
EXCLUDED = -1e4
# Errors beyond this count linearly: measured and calculated labels both hold gross mistakes.
HUBER_WIDTH = 0.5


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


def about_bare_molecule(batch: Batch, site_terms: Tensor, couplings: Tensor) -> tuple[Tensor, Tensor]:
    """The network expands about the reference occupancies; this is the same change of origin as in network.ts."""
    occupancy = batch.inputs["sitePriors"][:, 1:]
    later, earlier = batch.inputs["pairSites"].long().T
    site_terms = site_terms.index_add(0, later, couplings * occupancy[earlier])
    site_terms = site_terms.index_add(0, earlier, couplings * occupancy[later])
    most = SITE_COUNT_GROUPS[-1]
    return padded(batch, "site", site_terms, most), padded(batch, "pair", couplings, most * (most - 1) // 2)


def transfer_offsets(batch: Batch, energies: Energies) -> Tensor:
    """Each molecule's logP with no protons, before the cost of its charge."""
    occupancy = batch.inputs["sitePriors"][:, 1:]
    both = occupancy[batch.inputs["pairSites"].long()].prod(1)
    offsets = energies.log_p.index_add(0, batch.owner["site"], -energies.ion_cost * occupancy.square())
    return offsets.index_add(0, batch.owner["pair"], -energies.ion_coupling * both)


def state_terms(terms: tuple[Tensor, Tensor], molecules: Tensor, sites: int) -> Tensor:
    """[molecules, members, states]"""
    _, occupied, both_occupied = state_table(sites)
    site_terms, couplings = terms
    pairs = both_occupied.shape[1]
    return site_terms[molecules, :, :sites] @ occupied.T - couplings[molecules, :, :pairs] @ both_occupied.T


def state_sets(batch: Batch, chosen: Tensor, sites: int) -> Tensor:
    """[labels, 2, states]: whether each state is in the set above and in the set below."""
    bits, occupied, _ = state_table(sites)
    protons, mask, pattern = (
        torch.stack([batch.labels[side + part][chosen] for side in ("above", "below")], 1).int()[..., None]
        for part in ("Protons", "Mask", "Pattern")
    )
    exists = bits < (1 << batch.site_counts[batch.owner["label"][chosen], None, None])
    return ((protons < 0) | (occupied.sum(1) == protons)) & ((bits & mask) == pattern) & exists


def fit(batch: Batch, energies: Energies, octanol_moves_pka: bool = True) -> Fit:
    water = about_bare_molecule(batch, energies.pka, energies.coupling)
    ion_terms = energies.ion_cost * (2 * batch.inputs["sitePriors"][:, 1:] - 1)
    transfer = about_bare_molecule(batch, ion_terms, energies.ion_coupling)
    offsets = transfer_offsets(batch, energies)
    errors = padded(batch, "site", energies.expected_error, SITE_COUNT_GROUPS[-1])[:, 0]
    owners = batch.owner["label"]
    groups = 2 * torch.bucketize(batch.site_counts[owners], torch.tensor(SITE_COUNT_GROUPS)) + is_partition(batch)
    predicted = energies.pka.new_zeros(len(owners), energies.pka.shape[1])
    expected_error = energies.pka.new_zeros(len(owners))

    for group in sorted(set(groups.tolist())):
        sites, in_octanol = SITE_COUNT_GROUPS[group // 2], group % 2
        chosen = (groups == group).nonzero()[:, 0]
        molecules = owners[chosen]
        occupied = state_table(sites)[1]
        log_weights = state_terms(water, molecules, sites)[:, None]
        if in_octanol:
            protons = occupied.sum(1)
            below = log_weights if octanol_moves_pka else log_weights.detach()
            below = below - batch.labels["pH"][chosen, None, None, None] * protons
            log_p = state_terms(transfer, molecules, sites) + offsets[molecules, :, None]
            log_p = log_p - batch.charge_costs[molecules][:, None, protons.long()]
            log_weights = torch.cat([below + log_p[:, None], below], 1)
        log_weights = torch.where(state_sets(batch, chosen, sites)[:, :, None], LN10 * log_weights, EXCLUDED)
        # Clamping keeps exp() away from denormal results, which are very slow.
        largest = log_weights.detach().amax(3, keepdim=True)
        weights = (log_weights - largest).clamp(min=-30).exp()
        sums = weights.sum(3)
        log_sums = (sums.log() + largest[..., 0]) / LN10
        predicted = predicted.index_put((chosen,), log_sums[:, 0] - log_sums[:, 1])

        if in_octanol:
            error = energies.log_p_error[molecules, 0]
        else:
            occupancies = (weights[:, :, 0] / sums[:, :, :1]).detach() @ occupied
            shares = (occupancies[:, 0] - occupancies[:, 1]).abs()
            error = (shares * errors[molecules, :sites]).sum(1) / shares.sum(1).clamp(min=1e-6)
        expected_error = expected_error.index_put((chosen,), error)
    return Fit(predicted, expected_error)


def is_partition(batch: Batch) -> Tensor:
    return batch.labels["inOctanol"] == 1


def is_measurable(batch: Batch) -> Tensor:
    """Tells pKa, logP and logD values from bounds and from ratios within one charge."""
    labels = batch.labels
    return (is_partition(batch) | (labels["aboveProtons"] != labels["belowProtons"])) & (labels["bound"] == 0)


def label_loss(batch: Batch, energies: Energies, octanol_moves_pka: bool = True) -> Tensor:
    result = fit(batch, energies, octanol_moves_pka)
    value, bound, weight = (batch.labels[name][:, None] for name in ("value", "bound", "weight"))
    residual = result.predicted - value
    residual = torch.where(residual * bound > 0, 0, residual)
    huber = functional.smooth_l1_loss(residual, torch.zeros_like(residual), beta=HUBER_WIDTH, reduction="none")
    loss: Tensor = (weight * huber).mean(1).sum()
    if not energies.expected_error.requires_grad:
        return loss / len(batch.site_counts)
    # The Laplace likelihood of the error trains the error estimates alone.
    scored = is_measurable(batch)
    scale = result.expected_error[scored]
    surprise: Tensor = residual.detach().mean(1).abs()[scored] / scale + scale.log()
    return (loss + 0.1 * surprise.sum()) / len(batch.site_counts)

"""From site energies to the labelled quantities, by summing over every microstate."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from energies import Energies
from states import EXCLUDED, LN10, about_bare_molecule, padded_sites, state_table, state_terms
from tensors import Batch

# Errors beyond this count linearly: measured and calculated labels both hold gross mistakes.
HUBER_WIDTH = 0.5


class Fit(NamedTuple):
    # One column per ensemble member.
    predicted: Tensor
    expected_error: Tensor


def transfer_offsets(batch: Batch, energies: Energies) -> Tensor:
    """Each molecule's logP with no protons, before the cost of its charge."""
    occupancy = batch.inputs["sitePriors"][:, 1:]
    both = occupancy[batch.inputs["pairSites"]].prod(1)
    offsets = energies.log_p.index_add(0, batch.owner["site"], -energies.ion_cost * occupancy.square())
    return offsets.index_add(0, batch.owner["pair"], -energies.ion_coupling * both)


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
    errors = padded_sites(batch, energies.expected_error)[:, 0]
    owners = batch.owner["label"]
    predicted = energies.pka.new_zeros(len(owners), energies.pka.shape[1])
    expected_error = energies.pka.new_zeros(len(owners))

    for sites, in_octanol, chosen in batch.label_groups:
        molecules = owners[chosen]
        occupied = state_table(sites)[1]
        log_weights = state_terms(water, molecules, sites)[:, None]
        if in_octanol:
            protons = occupied.sum(1)
            below = log_weights if octanol_moves_pka else log_weights.detach()
            below = below - batch.labels["pH"][chosen, None, None, None] * protons
            log_p = state_terms(transfer, molecules, sites) + offsets.index_select(0, molecules)[..., None]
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
            error = energies.log_p_error.index_select(0, molecules)[:, 0]
        else:
            occupancies = (weights[:, :, 0] / sums[:, :, :1]).detach() @ occupied
            shares = (occupancies[:, 0] - occupancies[:, 1]).abs()
            error = (shares * errors.index_select(0, molecules)[:, :sites]).sum(1) / shares.sum(1).clamp(min=1e-6)
        expected_error = expected_error.index_put((chosen,), error)
    return Fit(predicted, expected_error)


def is_measurable(batch: Batch) -> Tensor:
    """Tells pKa, logP and logD values from bounds and from ratios within one charge."""
    labels = batch.labels
    return ((labels["inOctanol"] == 1) | (labels["aboveProtons"] != labels["belowProtons"])) & (labels["bound"] == 0)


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
    scale = torch.where(is_measurable(batch), result.expected_error, 1)
    surprise: Tensor = is_measurable(batch) * residual.detach().mean(1).abs() / scale + scale.log()
    return (loss + 0.1 * surprise.sum()) / len(batch.site_counts)

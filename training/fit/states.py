"""The weight of every microstate, from the energies of sites and pairs."""

import math
from functools import cache

import torch
from torch import Tensor

from tensors import SITE_COUNT_GROUPS, Batch

LN10 = math.log(10)
MOST_SITES = SITE_COUNT_GROUPS[-1]
MOST_PAIRS = MOST_SITES * (MOST_SITES - 1) // 2
# The log weight of a state that does not count.
EXCLUDED = -1e4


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


def padded_sites(batch: Batch, values: Tensor) -> Tensor:
    return padded(batch, "site", values, MOST_SITES)


def about_bare_molecule(batch: Batch, site_terms: Tensor, couplings: Tensor) -> tuple[Tensor, Tensor]:
    """The network expands about the reference occupancies; this is the same change of origin as in network.ts."""
    occupancy = batch.inputs["sitePriors"][:, 1:]
    later, earlier = batch.inputs["pairSites"].long().T
    site_terms = site_terms.index_add(0, later, couplings * occupancy[earlier])
    site_terms = site_terms.index_add(0, earlier, couplings * occupancy[later])
    return padded_sites(batch, site_terms), padded(batch, "pair", couplings, MOST_PAIRS)


def state_terms(terms: tuple[Tensor, Tensor], molecules: Tensor, sites: int) -> Tensor:
    """[molecules, members, states]"""
    _, occupied, both_occupied = state_table(sites)
    site_terms, couplings = (each.index_select(0, molecules) for each in terms)
    return site_terms[..., :sites] @ occupied.T - couplings[..., : both_occupied.shape[1]] @ both_occupied.T

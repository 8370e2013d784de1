"""The graph network. Its inputs are described in src/ml/network/encode.ts."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from energies import Energies
from operations import Linear, RowSum, range_sums, rows, whole_blocks

MESSAGE_KINDS = 4
SURROUNDING_WIDTH = 48
PAIR_WIDTH = 48
POOLED_WIDTH = 96
# The spread of pKa values within a group, so that the output layer works near unit scale.
PKA_SCALE = 3.0
# Where the outputs for octanol start, before any fit.
TYPICAL_LOG_P = 2.0
TYPICAL_ION_COST = 2.0


class MessageLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.messages = Linear(width, MESSAGE_KINDS * width, bias=False)
        self.update = Linear(width, width, bias=False)

    def forward(self, atoms: Tensor, receive: RowSum, dropout: float) -> Tensor:
        received = functional.silu(receive(self.messages(self.norm(atoms)).reshape(-1, self.update.in_features)))
        if dropout:
            # Dropping whole channels for a batch costs one small random vector instead of one per atom.
            received = received * functional.dropout(received.new_ones(received.shape[1]), dropout)
        update: Tensor = self.update(received)
        return atoms + update


class MessageStack(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(MessageLayer(width) for _ in range(depth))

    def forward(self, atoms: Tensor, sources: Tensor, dropout: float) -> Tensor:
        if self.training:
            atoms, sources = whole_blocks(atoms), whole_blocks(sources)
        receive = RowSum(sources)
        for layer in self.layers:
            atoms = layer(atoms, receive, dropout)
        return atoms


class PathTable(nn.Module):
    """A vector per path code, summed from a term for its distance and one for each other axis at that distance."""

    def __init__(self, shape: list[int], width: int) -> None:
        super().__init__()
        axes = range(len(shape))
        shapes = [[shape[axis] if axis in (0, kept) else 1 for axis in axes] for kept in axes]
        first = torch.randn(*shapes[0], width)
        self.terms = nn.ParameterList([first, *(torch.zeros(*each, width) for each in shapes[1:])])

    def forward(self) -> Tensor:
        table: Tensor = sum(self.terms[1:], self.terms[0]).flatten(0, -2)
        return functional.pad(table, (0, 0, 1, 0))


class LogP(nn.Module):
    """A sum over the atoms, and a correction for the molecule as a whole. Also gives the error to expect."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.atoms = Linear(width, POOLED_WIDTH)
        self.hidden = nn.Linear(2 * POOLED_WIDTH, width)
        self.output = nn.Linear(POOLED_WIDTH + width, 1)
        self.error_output = nn.Linear(width, 1)

    def forward(self, atoms: Tensor, ranges: Tensor, dropout: float) -> tuple[Tensor, Tensor]:
        sums = range_sums(functional.silu(self.atoms(atoms)).float(), ranges)
        means = sums / (ranges[:, 1:] - ranges[:, :1] + 3)
        whole = functional.silu(self.hidden(torch.cat([0.05 * sums, means], 1)))
        both = torch.cat([0.2 * sums, functional.dropout(whole, dropout, self.training)], 1)
        return TYPICAL_LOG_P + self.output(both), 0.05 + functional.softplus(self.error_output(whole.detach()))


class Network(nn.Module):
    def __init__(self, layout: dict[str, Any], width: int, depth: int, members: int, reach: float = 2.5) -> None:
        """A coupling lies within a factor of exp(`reach`) of what is typical of its distance."""
        super().__init__()
        self.shape = {"layout": layout, "width": width, "depth": depth, "members": members, "reach": reach}
        self.reach = reach
        self.dropout = 0.0
        self.embed = Linear(layout["inputs"]["atoms"]["width"], width)
        self.stack = MessageStack(width, depth)
        self.norm = nn.LayerNorm(width)
        self.influence = Linear(width, SURROUNDING_WIDTH)
        self.surrounding_paths = PathTable(layout["pathCodeShape"], SURROUNDING_WIDTH)
        self.groups = nn.Parameter(0.3 * torch.randn(layout["groups"], 2 * width))
        self.site_input = Linear(width + SURROUNDING_WIDTH + 1, 2 * width)
        self.site_hidden = Linear(2 * width, 2 * width)
        self.pka_output = nn.Linear(2 * width, members)
        self.error_output = nn.Linear(2 * width, 1)
        self.pair_input = Linear(2 * width, 2 * PAIR_WIDTH)
        self.pair_paths = PathTable(layout["pathCodeShape"], PAIR_WIDTH)
        self.pair_hidden = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.coupling_output = nn.Linear(PAIR_WIDTH, members)
        self.ion_cost_output = nn.Linear(2 * width, 1)
        self.ion_coupling_output = nn.Linear(PAIR_WIDTH, 1)
        self.log_p = LogP(width)
        for name, parameter in self.named_parameters():
            if "output" in name:
                nn.init.zeros_(parameter)

    def forward(self, inputs: dict[str, Tensor]) -> Energies:
        dropout = self.dropout if self.training else 0.0
        atoms = self.stack(self.embed(inputs["atoms"]).float(), inputs["messages"], dropout)
        own, surrounding = inputs["siteAtoms"][:, 0], inputs["surroundingAtoms"]
        atoms = self.norm(atoms)

        # Like a Hammett sum: each nearby atom's influence, scaled by the path that it has to take.
        influences = rows(self.influence(atoms).float(), surrounding)
        surroundings = 0.2 * (influences * rows(self.surrounding_paths(), inputs["surroundingPaths"])).sum(1)
        typical_pka, occupancy = inputs["sitePriors"].chunk(2, dim=1)
        sites = self.site_input(torch.cat([rows(atoms, own), surroundings, 4 * occupancy - 2], 1))
        sites = functional.silu(sites + rows(self.groups, inputs["siteGroups"][:, 0]))
        sites = sites + functional.silu(self.site_hidden(functional.dropout(sites, dropout, self.training)))

        first, second = rows(self.pair_input(sites).float(), inputs["pairSites"]).unbind(1)
        pairs = (first + second)[:, :PAIR_WIDTH] + (first * second)[:, PAIR_WIDTH:]
        pairs = functional.silu(pairs + 0.5 * rows(self.pair_paths(), inputs["pairPaths"][:, 0]))
        pairs = functional.silu(self.pair_hidden(pairs))
        # Protons always repel.
        coupling = inputs["pairPriors"] * torch.exp(
            self.reach * torch.tanh(0.5 / self.reach * self.coupling_output(pairs))
        )

        # Opposite changes on strongly coupled sites make a tautomer, which costs nothing in octanol.
        ion_cost = TYPICAL_ION_COST * torch.exp(1.5 * torch.tanh(0.3 * self.ion_cost_output(sites)))
        overlap = torch.sigmoid(coupling.detach().mean(1, keepdim=True) - 3 + self.ion_coupling_output(pairs))
        first_cost, second_cost = rows(ion_cost, inputs["pairSites"]).unbind(1)
        log_p, log_p_error = self.log_p(atoms, inputs["atomRanges"], dropout)
        return Energies(
            typical_pka + PKA_SCALE * self.pka_output(sites),
            coupling,
            0.05 + functional.softplus(self.error_output(sites.detach())),
            log_p,
            log_p_error,
            ion_cost,
            2 * overlap * (first_cost * second_cost).sqrt(),
        )

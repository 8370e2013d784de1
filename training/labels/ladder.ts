import type { Parent } from "#src/chem/parent/parent.js";
import { microPKa } from "#src/equilibrium/energy-model.js";
import { solve } from "#src/equilibrium/solve.js";
import { macroPKas } from "#src/equilibrium/titration.js";
import type { SiteEnergies } from "#src/ml/network/network.js";
import { protonsLost } from "#src/equilibrium/locate-steps.js";

export interface LadderStep {
  readonly pKa: number;
  readonly fromCharge: number;
  /** How much of the leaving proton comes from each site. */
  readonly shares: readonly number[];
}

/** The micro-pKa of a site while all the others are as in the reference form. */
export function referencePKa({ sites }: Parent, energies: SiteEnergies, site: number): number {
  const reference = sites.map(({ protonated }) => Number(protonated));
  return microPKa(energies, reference, site);
}

/** Every macro-pKa, however far out of range, summed over all sites as the trainer does. Descending. */
export function ladderOf(parent: Parent, energies: SiteEnergies): LadderStep[] {
  const macrostates = solve(energies);
  return macroPKas(macrostates.map(({ logSum }) => logSum)).map((pKa, protons) => ({
    pKa,
    fromCharge: parent.bareCharge + protons + 1,
    shares: protonsLost(macrostates[protons + 1], macrostates[protons]),
  }));
}

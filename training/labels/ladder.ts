import type { Parent } from "#src/chem/parent/parent.js";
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

/** Every macro-pKa, however far out of range, summed over all sites as the trainer does. Descending. */
export function ladderOf(parent: Parent, energies: SiteEnergies): LadderStep[] {
  const macrostates = solve(energies);
  return macroPKas(macrostates.map(({ logSum }) => logSum)).map((pKa, protons) => ({
    pKa,
    fromCharge: parent.bareCharge + protons + 1,
    shares: protonsLost(macrostates[protons + 1], macrostates[protons]),
  }));
}

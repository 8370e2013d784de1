import { sum } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { tautomerGroupsOf } from "#src/chem/sites/tautomer-groups.js";
import { tautomerGroupOf } from "#src/equilibrium/ionisation.js";
import * as equilibrium from "#src/equilibrium/locate-steps.js";
import { solve } from "#src/equilibrium/solve.js";
import type { SiteEnergies } from "#src/ml/network/network.js";

export interface LocatedStep extends equilibrium.LocatedStep {
  readonly fromCharge: number;
  /** False for a step that is spread too widely over unlike sites to be any one's pKa. */
  readonly isClear: boolean;
}

const CLEAR_SHARE = 0.7;

/** The network's whole ladder, descending. */
export function locateSteps(parent: Parent, energies: SiteEnergies): LocatedStep[] {
  const { sites } = parent;
  const roles = { sites, tautomerGroups: tautomerGroupsOf(parent) };
  return equilibrium.locateSteps(roles, solve(energies)).map((step) => {
    const classes = tautomerGroupOf(roles, step.site).sites.map((site) => sites[site].symmetryClass);
    const share = sum(sites, ({ symmetryClass }, site) =>
      classes.includes(symmetryClass) ? step.shares[site] : 0,
    );
    return { ...step, fromCharge: parent.bareCharge + step.protons + 1, isClear: share >= CLEAR_SHARE };
  });
}

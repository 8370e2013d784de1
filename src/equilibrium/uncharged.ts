import { logWeight, type EnergyModel } from "./energy-model.js";
import type { SiteRoles } from "./ionisation.js";
import type { WeightedState } from "./likeliest-states.js";

/** Tautomers multiply with each group. This many hold all but a trace of the weight of eight histidines. */
const MAX_KEPT = 256;

/**
 * The microstates in which no group is charged, best first. They are found apart from the likeliest states,
 * since in an amino acid they are far down that list.
 */
export function unchargedStates(model: EnergyModel & SiteRoles): WeightedState[] {
  const groups = model.tautomerGroups;
  if (groups.some(({ sites, neutralProtons }) => neutralProtons < 0 || neutralProtons > sites.length))
    return [];
  const start = model.pKa.map(() => 0);
  for (const { sites, neutralProtons } of groups)
    sites.slice(0, neutralProtons).forEach((site) => (start[site] = 1));

  let kept: WeightedState[] = [{ state: start, logWeight: logWeight(model, start) }];
  for (const { sites } of groups) {
    // Each site in turn trades its proton, or its lack of one, with any that comes after it.
    for (let settled = 0; settled < sites.length - 1; settled++) {
      const site = sites[settled];
      const found = new Map(kept.map((each) => [each.state.join(""), each]));
      for (const { state } of kept) {
        for (const other of sites.slice(settled + 1)) {
          if (state[other] === state[site]) continue;
          const traded = state.with(site, state[other]).with(other, state[site]);
          const key = traded.join("");
          if (!found.has(key)) found.set(key, { state: traded, logWeight: logWeight(model, traded) });
        }
      }
      kept = [...found.values()].sort((a, b) => b.logWeight - a.logWeight).slice(0, MAX_KEPT);
    }
  }
  return kept;
}

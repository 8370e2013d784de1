import { logWeight, microPKa, type EnergyModel } from "./energy-model.js";
import type { SiteRoles } from "./ionisation.js";
import type { WeightedState } from "./likeliest-states.js";

/** Tautomers multiply with each group. This many hold all but a trace of the weight of eight histidines. */
const MAX_KEPT = 256;
/** In trades times sites, which is some tens of milliseconds. Only a giant conjugated system keeps fewer for it. */
const BUDGET = 2_000_000;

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

  const trades = groups.reduce((sum, { sites }) => sum + (sites.length * (sites.length - 1)) / 2, 0);
  const width = Math.min(MAX_KEPT, Math.ceil(BUDGET / (trades * start.length)));
  let kept: WeightedState[] = [{ state: start, logWeight: logWeight(model, start) }];
  for (const { sites } of groups) {
    // Each site in turn trades its proton, or its lack of one, with any that comes after it.
    for (let settled = 0; settled < sites.length - 1; settled++) {
      const site = sites[settled];
      const found = new Map(kept.map((each) => [each.state.join(""), each]));
      for (const { state, logWeight: before } of kept) {
        for (const other of sites.slice(settled + 1)) {
          if (state[other] === state[site]) continue;
          const traded = state.with(site, state[other]).with(other, state[site]);
          const key = traded.join("");
          if (found.has(key)) continue;
          const [giver, taker] = state[site] ? [site, other] : [other, site];
          const change = microPKa(model, traded, taker) - microPKa(model, state, giver);
          found.set(key, { state: traded, logWeight: before + change });
        }
      }
      kept = [...found.values()].sort((a, b) => b.logWeight - a.logWeight).slice(0, width);
    }
  }
  // The running sums have gathered rounding errors.
  return kept
    .map(({ state }) => ({ state, logWeight: logWeight(model, state) }))
    .sort((a, b) => b.logWeight - a.logWeight);
}

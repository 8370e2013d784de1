/** Weak labels from general chemistry, for the microstates about which titrations are silent. */
import { oxideOxygenOf } from "#src/chem/graph/groups.js";
import type { Parent } from "#src/chem/parent/parent.js";
import { PiSystem } from "#src/chem/graph/pi-system.js";
import { tautomerSearches } from "#src/chem/tautomers/tautomer-search.js";
import { type Label, ratioLabel, referenceLabel, stateWith, stepLabel } from "./labels.js";
import { siteLimit } from "./site-limits.js";

/**
 * Macro-pKa values say almost nothing about which tautomer is the major one, so the ranking that chose the
 * reference form is given as a weak bound: a worse tautomer is rarer, by half its cost up to 3 log units.
 */
export function tautomerBounds(parent: Parent): Label[] {
  const { graph, sites } = parent;
  const reference = sites.map(({ protonated }) => protonated);
  const system = new PiSystem(graph);
  return tautomerSearches(system).flatMap((search) =>
    search.movesFrom({ pairing: system.pairing, cost: 0 }).flatMap(({ donor, acceptor, cost }) => {
      if (cost < 1 || search.termini.get(donor) !== "hydrogen") return [];
      const hydrogens = graph.atoms.map((atom) => atom.hydrogens);
      hydrogens[oxideOxygenOf(graph, donor) ?? donor]--;
      hydrogens[oxideOxygenOf(graph, acceptor) ?? acceptor]++;
      const minor = stateWith(parent, hydrogens);
      return minor ? [ratioLabel(reference, minor, Math.min(cost / 2, 3), 0.1, 1)] : [];
    }),
  );
}

export function siteBounds(parent: Parent): Label[] {
  return parent.sites.flatMap((site, index) => {
    const limit = siteLimit(parent, site);
    return limit ? referenceLabel(parent, index, limit.pKa, 0.3, limit.bound) : [];
  });
}

/** A limit on one site does not reach the cations of other tautomers, such as a protonated enol. This bounds them all. */
export function weakBaseBound(parent: Parent): Label[] {
  const limits = parent.sites.filter(({ kind }) => kind === "base").map((site) => siteLimit(parent, site));
  if (limits.length === 0 || !limits.every((limit) => limit !== undefined)) return [];
  return stepLabel(parent, 1, Math.max(...limits.map(({ pKa }) => pKa)), 1, -1);
}

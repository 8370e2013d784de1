import type { Parent, ParentSite } from "#src/chem/parent/parent.js";
import { TYPICAL_PKA } from "#src/chem/sites/site-groups.js";

/** Sites whose typical pKa is this far beyond pH 7 may be frozen. */
const LEAST_MARGIN = 4;

/** How far the site's typical pKa lies from changing at pH 7. One that tautomers share always may. */
function marginOf({ group, protonated, referenceOccupancy }: ParentSite): number {
  if (!Number.isInteger(referenceOccupancy)) return -Infinity;
  return protonated ? TYPICAL_PKA[group] - 7 : 7 - TYPICAL_PKA[group];
}

/**
 * Freezes the least likely sites until `most` are left, so that the trainer can sum over the rest. The network's
 * outputs for those do not change. Undefined if too many sites are likely.
 */
export function trimmed(parent: Parent, most: number): Parent | undefined {
  if (parent.sites.length <= most) return parent;
  const frozen = parent.sites.toSorted((a, b) => marginOf(a) - marginOf(b) || 0).slice(most);
  if (marginOf(frozen[0]) < LEAST_MARGIN) return undefined;
  return {
    ...parent,
    sites: parent.sites.filter((site) => !frozen.includes(site)),
    bareCharge: parent.bareCharge + frozen.filter((site) => site.protonated).length,
  };
}

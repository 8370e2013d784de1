import type { Energetics, SiteKind, TautomerGroup } from "./record.js";

/**
 * Sites coupled this strongly sit in one conjugated group, so moving a proton between them makes a neutral
 * tautomer. The sites of a zwitterion couple less: 2 in glycine and 3 in 3-hydroxypyridine.
 */
const TAUTOMER_COUPLING = 4.5;

/** Joins every pair of strongly coupled sites. Each site is in exactly one of the results. */
export function stronglyCoupledSites(coupling: readonly (readonly number[])[]): number[][] {
  const unseen = new Set(coupling.keys());
  const groups: number[][] = [];
  for (const first of unseen) {
    const group = [first];
    unseen.delete(first);
    for (const site of group) {
      for (const other of unseen) {
        if (coupling[site][other] >= TAUTOMER_COUPLING && unseen.delete(other)) group.push(other);
      }
    }
    groups.push(group.sort((a, b) => a - b));
  }
  return groups;
}

export function tautomerGroupOf({ sites, tautomerGroups }: Energetics, site: number): TautomerGroup {
  const alone = { sites: [site], neutralProtons: sites[site].kind === "acid" ? 1 : 0 };
  return tautomerGroups.find((group) => group.sites.includes(site)) ?? alone;
}

export function groupCharge(group: TautomerGroup, occupancy: readonly number[]): number {
  return group.sites.reduce((sum, site) => sum + occupancy[site], -group.neutralProtons);
}

/**
 * How often each site is charged within one macrostate. A neutral tautomer is not ionised, so a group's
 * positive charge is shared among its bases and its negative charge among its acids.
 */
export function ionisedFractions(energetics: Energetics, occupancy: readonly number[]): number[] {
  return occupancy.map((_, site) => {
    const group = tautomerGroupOf(energetics, site);
    const charge = groupCharge(group, occupancy);
    const bearers = preferringKind(energetics, group.sites, charge > 0 ? "base" : "acid");
    const weight = (bearer: number) => (charge > 0 ? occupancy[bearer] : 1 - occupancy[bearer]);
    const total = bearers.reduce((sum, bearer) => sum + weight(bearer), 0);
    return bearers.includes(site) && total > 0 ? Math.min(1, (Math.abs(charge) * weight(site)) / total) : 0;
  });
}

/** Those of `sites` that are of a kind, or all of them if none is. */
export function preferringKind(
  energetics: Energetics,
  sites: readonly number[],
  kind: SiteKind,
): readonly number[] {
  const matching = sites.filter((site) => energetics.sites[site].kind === kind);
  return matching.length > 0 ? matching : sites;
}

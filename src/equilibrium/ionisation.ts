import type { State } from "./energy-model.js";

export type SiteKind = "acid" | "base";

/** Sites that pass a proton around without a change of charge, such as the nitrogens of imidazole. */
export interface TautomerGroup {
  readonly sites: readonly number[];
  /** How many protons they hold together when uncharged. */
  readonly neutralProtons: number;
}

/** What the structure says of the sites. Energies alone cannot tell a tautomer from a zwitterion. */
export interface SiteRoles {
  /** Each site's role in the tautomer that is drawn. */
  readonly sites: readonly { readonly kind: SiteKind }[];
  /** Every site is in exactly one, most of them alone. */
  readonly tautomerGroups: readonly TautomerGroup[];
}

export function tautomerGroupOf({ tautomerGroups }: SiteRoles, site: number): TautomerGroup {
  return tautomerGroups.find((group) => group.sites.includes(site))!;
}

/** What each site holds in an uncharged molecule, with a group's protons spread evenly over its sites. */
export function neutralOccupancy({ sites, tautomerGroups }: SiteRoles): number[] {
  const occupancy = sites.map(() => 0);
  for (const group of tautomerGroups)
    for (const site of group.sites) occupancy[site] = group.neutralProtons / group.sites.length;
  return occupancy;
}

export function groupCharge(group: TautomerGroup, occupancy: readonly number[]): number {
  return group.sites.reduce((sum, site) => sum + occupancy[site], -group.neutralProtons);
}

/** A positive group loses a proton as a base, and any other as an acid. Takes states or mean occupancies. */
export function kindBetween(
  group: TautomerGroup,
  upper: readonly number[],
  lower: readonly number[],
): SiteKind {
  return groupCharge(group, upper) + groupCharge(group, lower) > 0 ? "base" : "acid";
}

/** The kind of one site's micro-pKa while the others stay as they are in `state`. */
export function kindAt(roles: SiteRoles, state: State, site: number): SiteKind {
  return kindBetween(tautomerGroupOf(roles, site), state.with(site, 1), state.with(site, 0));
}

/**
 * How often each site is charged within one macrostate. A neutral tautomer is not ionised, so a group's
 * positive charge is shared among its bases and its negative charge among its acids.
 */
export function ionisedFractions(roles: SiteRoles, occupancy: readonly number[]): number[] {
  return occupancy.map((_, site) => {
    const group = tautomerGroupOf(roles, site);
    const charge = groupCharge(group, occupancy);
    const bearers = preferringKind(roles, group.sites, charge > 0 ? "base" : "acid");
    const weight = (bearer: number) => (charge > 0 ? occupancy[bearer] : 1 - occupancy[bearer]);
    const total = bearers.reduce((sum, bearer) => sum + weight(bearer), 0);
    return bearers.includes(site) && total > 0 ? Math.min(1, (Math.abs(charge) * weight(site)) / total) : 0;
  });
}

/** Those of `sites` that are of a kind, or all of them if none is. */
export function preferringKind(
  roles: SiteRoles,
  sites: readonly number[],
  kind: SiteKind,
): readonly number[] {
  const matching = sites.filter((site) => roles.sites[site].kind === kind);
  return matching.length > 0 ? matching : sites;
}

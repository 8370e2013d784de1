import {
  kindBetween,
  preferringKind,
  type SiteKind,
  type SiteRoles,
  type TautomerGroup,
} from "./ionisation.js";
import type { Macrostate } from "./macrostate.js";

/** The step from `protons` + 1 to `protons`. */
export interface LocatedStep {
  readonly protons: number;
  readonly pKa: number;
  /** How much of the leaving proton comes from each site. */
  readonly shares: readonly number[];
  /** The site that a chemist would write the value beside. */
  readonly site: number;
  readonly kind: SiteKind;
}

/** Sites whose shares of a step differ by less than this are taken as tied. */
const TIE = 0.01;
const REAL_SHARE = 0.1;

/** How much of a step's proton each site gives up. This is also how far its pKa moves the step's. */
export function protonsLost(upper: Macrostate, lower: Macrostate): number[] {
  return upper.occupancy.map((held, site) => held - lower.occupancy[site]);
}

/**
 * Every macro-pKa, from the fewest protons up, with its site and kind. The step belongs to the group that
 * gives most of the proton, and that group's own charge decides the kind, whatever the molecule's is: glycine's
 * first step is its acid's although it starts from a cation.
 */
export function locateSteps(roles: SiteRoles, macrostates: readonly Macrostate[]): LocatedStep[] {
  const uses = roles.sites.map(() => 0);
  const over = (values: readonly number[]) => (group: TautomerGroup) =>
    group.sites.reduce((sum, site) => sum + values[site], 0);
  const usesOf = over(uses);

  return macrostates.slice(1).map((upper, protons) => {
    const lower = macrostates[protons];
    const shares = protonsLost(upper, lower);
    const shareOf = over(shares);
    // An atom with one proton gets one value, as long as another atom has a real part in the step.
    const free = roles.tautomerGroups.filter(
      (group) => shareOf(group) > REAL_SHARE && usesOf(group) < group.sites.length,
    );
    const group = largest(free.length > 0 ? free : roles.tautomerGroups, shareOf, usesOf);
    const kind = kindBetween(group, upper.occupancy, lower.occupancy);
    const changing = group.sites.filter((site) => shares[site] > REAL_SHARE * shareOf(group));
    const site = largest(
      preferringKind(roles, changing.length > 0 ? changing : group.sites, kind),
      (member) => shares[member],
      (member) => uses[member],
    );
    uses[site]++;
    return { protons, pKa: upper.logSum - lower.logSum, shares, site, kind };
  });
}

/** Among ties the least used wins, so that the two steps of piperazine go to its two nitrogens. */
function largest<T>(candidates: readonly T[], share: (one: T) => number, uses: (one: T) => number): T {
  const top = Math.max(...candidates.map(share));
  return candidates.filter((one) => share(one) > top - TIE).sort((a, b) => uses(a) - uses(b))[0];
}

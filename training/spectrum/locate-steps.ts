import { greatest, sum } from "d3-array";
import { type Parent, siteDistances } from "#src/chem/parent/parent.js";
import type { SiteEnergies } from "#src/ml/network/network.js";
import { stronglyCoupledSites } from "#src/prediction/record/ionisation.js";
import { type LadderStep, ladderOf } from "../labels/ladder.js";

export interface LocatedStep extends LadderStep {
  /** A position in `Parent.sites`. */
  readonly site: number;
  readonly kind: "acid" | "base";
  /** False for a step that is spread too widely over unlike sites to be any one's pKa. */
  readonly isClear: boolean;
}

const CLEAR_SHARE = 0.7;
/** From one oxygen of a 1,3-diketone to the other. */
const TAUTOMER_REACH = 4;

/** Sites that pass a proton around, such as the nitrogens of imidazole: by the network, or by the reference form. */
function tautomerGroups(parent: Parent, { coupling }: SiteEnergies): number[][] {
  const distances = siteDistances(parent);
  const isShared = parent.sites.map(({ referenceOccupancy }) => referenceOccupancy % 1 !== 0);
  return stronglyCoupledSites(
    coupling.map((row, i) =>
      row.map((value, j) =>
        isShared[i] && isShared[j] && distances[i][j] <= TAUTOMER_REACH ? Infinity : value,
      ),
    ),
  );
}

/**
 * The network's whole ladder, descending, with a site for each step. A group's step is a base's while the
 * group holds more protons than in the reference form, and goes to a member of that kind.
 */
export function locateSteps(parent: Parent, energies: SiteEnergies): LocatedStep[] {
  const { sites } = parent;
  const groups = tautomerGroups(parent, energies);
  const excess = sites.map(({ protonated }) => -Number(protonated));
  const uses = sites.map(() => 0);
  return ladderOf(parent, energies).map((step) => {
    const shareOf = (members: readonly number[]): number => sum(members, (site) => step.shares[site]);
    const withTwins = (members: readonly number[]): number[] =>
      [...sites.keys()].filter((other) =>
        members.some((site) => sites[site].symmetryClass === sites[other].symmetryClass),
      );
    const group = greatest(groups, shareOf)!;
    const kind = sum(group, (site) => excess[site]) + shareOf(group) / 2 > 0 ? "base" : "acid";
    step.shares.forEach((share, site) => (excess[site] += share));

    const ofKind = (members: readonly number[]): number[] =>
      members.filter((site) => sites[site].kind === kind);
    const main = greatest(ofKind(group), (site) => step.shares[site]) ?? group[0];
    // Equivalent sites share every step equally, so each step takes the next of them.
    const site = greatest(ofKind(withTwins([main])), (twin) => -uses[twin]) ?? main;
    uses[site]++;
    return { ...step, site, kind, isClear: shareOf(withTwins(group)) >= CLEAR_SHARE };
  });
}

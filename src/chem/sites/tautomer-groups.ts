import { AlternatingPaths, UNPAIRED } from "../graph/alternating-paths.js";
import { C, N } from "../graph/elements.js";
import { oxideOxygenOf } from "../graph/groups.js";
import { PiSystem } from "../graph/pi-system.js";
import type { Parent, ParentSite } from "../parent/parent.js";

/**
 * Puts each site in one group. Two sites are in the same group when a proton can pass between them and leave
 * no charge behind, which takes a conjugated path: the nitrogens of an amidine or a tetrazole, the oxygens and
 * the carbon of an enolised diketone, the N-H and C=O of a pyridone. The two ends of a zwitterion have none.
 */
export function tautomerGroupsOf(parent: Parent) {
  const { graph, sites } = parent;
  const system = new PiSystem(graph);
  // The proton of an N-oxide sits on the oxygen, but the double bond that it trades for is the nitrogen's.
  const ends = sites.map(({ atom }) => {
    const [centre] = graph.neighbours[atom];
    return centre !== undefined && oxideOxygenOf(graph, centre) === atom ? centre : atom;
  });
  const all = [...sites.keys()];
  let labels = all;

  // Some partners only meet after another proton has moved, so each new tautomer is searched in its turn.
  const tautomers = [{ pairing: system.pairing, givers: all.filter((site) => sites[site].protonated) }];
  for (const { pairing, givers } of tautomers) {
    const takers = all.filter((site) => pairing[ends[site]] !== UNPAIRED && !givers.includes(site));
    for (const giver of givers) {
      if (takers.every((taker) => labels[taker] === labels[giver])) continue;
      if (pairing[ends[giver]] !== UNPAIRED) continue;
      if (graph.neighbours[ends[giver]].every((other) => pairing[other] === UNPAIRED)) continue;
      const paths = new AlternatingPaths(graph.neighbours, pairing, ends[giver]);
      for (const taker of takers) {
        if (!paths.reaches(ends[taker]) || labels[taker] === labels[giver]) continue;
        const [from, to] = [labels[taker], labels[giver]];
        if (makeZwitterion(parent, sites[giver], sites[taker])) continue;
        labels = labels.map((label) => (label === from ? to : label));
        const moved = givers.map((site) => (site === giver ? taker : site));
        tautomers.push({ pairing: paths.shiftedTo(ends[taker]), givers: moved });
      }
    }
  }

  const holdsProton = (site: number) => sites[site].protonated || isOximeOfCation(parent, sites[site]);
  return [...new Set(labels)].map((label) => {
    const members = all.filter((site) => labels[site] === label);
    return { sites: members, neutralProtons: members.filter(holdsProton).length };
  });
}

/** The charges that are left with every group uncharged. Those of nitro groups and N-oxides cancel, and are none. */
export function permanentCharges(parent: Parent): { atom: number; charge: number }[] {
  const { graph, sites } = parent;
  const oximes = sites
    .filter((site) => isOximeOfCation(parent, site))
    .map(({ atom }) => ({ atom, charge: 1 }));
  if (graph.charge === 0) return oximes;
  const charged = graph.atoms.flatMap(({ charge }, atom) => (charge === 0 ? [] : [{ atom, charge }]));
  const unpaired = new Set(charged);
  for (const one of unpaired) {
    const partner = [...unpaired].find(
      ({ atom, charge }) => charge === -one.charge && graph.neighbours[one.atom].includes(atom),
    );
    if (partner) for (const paired of [one, partner]) unpaired.delete(paired);
  }
  return [...unpaired, ...oximes];
}

/** 4-Hydroxybenzamidine could be drawn as a quinoid without charges, but its benzene ring stays whole. */
function makeZwitterion({ graph }: Parent, giver: ParentSite, taker: ParentSite): boolean {
  if (giver.group !== "phenol" || giver.referenceOccupancy < 1 || graph.element(taker.atom) !== N)
    return false;
  const [carbon] = graph.neighbours[giver.atom];
  return graph.rings.some(
    (ring) => ring.length === 6 && ring.includes(carbon) && ring.every((atom) => graph.element(atom) === C),
  );
}

/** Pralidoxime's parent is drawn as a nitroso enamine, but it is an ionised oxime beside a pyridinium. */
function isOximeOfCation({ graph, blend }: Parent, { atom, group, referenceOccupancy }: ParentSite): boolean {
  if (group !== "oxime" || referenceOccupancy > 0) return false;
  const [nitrogen] = graph.neighbours[atom];
  return graph.neighbours[nitrogen].every((other) => blend.atoms[other].aromatic === 0);
}

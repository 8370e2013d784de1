/**
 * Model-reasoned limits on sites that sources seldom list, and whose calculated values are often units off.
 * Nothing else would keep them from drifting.
 */
import { C, N, O, S, isHalogen } from "#src/chem/graph/elements.js";
import type { Graph } from "#src/chem/graph/graph.js";
import { isImineLike, isKetoneCarbon, isNitroNitrogen, isOxidisedCentre } from "#src/chem/graph/groups.js";
import type { Parent, ParentSite } from "#src/chem/parent/parent.js";

/** On the micro-pKa in the reference form. */
export interface Limit {
  readonly pKa: number;
  /** 1 for a lower bound, -1 for an upper one. */
  readonly bound: 1 | -1;
}

export function siteLimit(parent: Parent, site: ParentSite): Limit | undefined {
  if (parent.graph.charge !== 0) return undefined;
  if (site.group === "activated C-H" && isHeldFlat(parent.graph, site.atom)) return { pKa: 5.5, bound: -1 };
  const pKa = weakSiteLimit(parent, site);
  return pKa === undefined ? undefined : { pKa, bound: site.protonated ? 1 : -1 };
}

/** Between two ester or amide carbonyls of one small ring, as in Meldrum's acid. Its anion needs no twist. */
function isHeldFlat(graph: Graph, atom: number): boolean {
  const isAcyl = (other: number): boolean => graph.isCarbonylLike(other) && !isKetoneCarbon(graph, other);
  return graph.rings.some(
    (ring) =>
      (ring.length === 5 || ring.length === 6) &&
      ring.includes(atom) &&
      graph.countNeighbours(atom, (other) => ring.includes(other) && isAcyl(other)) === 2,
  );
}

/** The least micro-pKa of an acid, or the greatest of a base. */
function weakSiteLimit(
  { graph, blend }: Parent,
  { group, atom, protonated }: ParentSite,
): number | undefined {
  switch (group) {
    case "thione":
      return 2;
    case "enol":
      // The other oxygen of a 1,3-diketone's enol is a carbonyl.
      return protonated || blend.atoms[graph.neighbours[atom][0]].inPlanarRing ? undefined : -0.5;
    case "conjugated carbonyl": {
      const [carbon] = graph.neighbours[atom];
      const isDicarbonyl = graph.neighbours[carbon].every(
        (other) => other === atom || graph.piBonds(other) === 0 || blend.atoms[other].aromatic > 0,
      );
      return isDicarbonyl && !blend.atoms[carbon].inPlanarRing ? -1 : undefined;
    }
    case "amide":
      return graph.neighbours[atom].every((other) => isAlkyl(graph, other) || isPlainAcyl(graph, other, atom))
        ? 15
        : undefined;
    case "ketone C-H":
      return isPlainKetone(graph, atom) ? 16 : 12;
    case "activated C-H":
      return weakMethyleneLimit(graph, atom);
    default:
      return undefined;
  }
}

const isAlkyl = (graph: Graph, atom: number): boolean =>
  graph.element(atom) === C &&
  graph.piBonds(atom) === 0 &&
  !graph.neighbours[atom].some((other) => isHalogen(graph.element(other)));

const isPlainAcyl = (graph: Graph, carbon: number, nitrogen: number): boolean =>
  graph.element(carbon) === C &&
  graph.neighbours[carbon].every(
    (other) =>
      other === nitrogen ||
      isAlkyl(graph, other) ||
      (graph.element(other) === O && graph.degree(other) === 1),
  );

/** Nothing but one carbonyl group helps its anion. */
function isPlainKetone(graph: Graph, atom: number): boolean {
  const isLoneKetone = (carbon: number): boolean =>
    isKetoneCarbon(graph, carbon) && !graph.neighbours[carbon].some((other) => graph.isCarbonylLike(other));
  return (
    isAlkyl(graph, atom) &&
    graph.neighbours[atom].every(
      (other) => isLoneKetone(other) || (graph.piBonds(other) === 0 && graph.element(other) !== S),
    )
  );
}

/** A CH2 with weak activators, as in malonamides and malonates. A small ring would hold its anion flat and make it far more acidic. */
function weakMethyleneLimit(graph: Graph, atom: number): number | undefined {
  const neighbours = graph.neighbours[atom];
  if (neighbours.length !== 2 || graph.rings.some((ring) => ring.length <= 6 && ring.includes(atom)))
    return undefined;
  if (neighbours.some((other) => isKetoneCarbon(graph, other) || isNitroNitrogen(graph, other)))
    return undefined;
  const isSulfinylOrPhosphoryl = (other: number): boolean =>
    isOxidisedCentre(graph, other) && (graph.element(other) !== S || graph.degree(other) === 3);
  if (neighbours.some(isSulfinylOrPhosphoryl)) return 15;
  const isAmide = (other: number): boolean =>
    graph.isCarbonylLike(other) && graph.neighbours[other].some((next) => graph.element(next) === N);
  if (neighbours.some((other) => isAmide(other) || isImineLike(graph, other))) return 13;
  const isEster = (other: number): boolean =>
    graph.countNeighbours(other, (next) => graph.element(next) === O) === 2;
  return neighbours.every((other) => graph.isCarbonylLike(other) && isEster(other)) ? 12.5 : undefined;
}

/** Functional groups, recognised in a way that does not depend on where a mobile hydrogen is drawn. */
import { C, N, O, P, S } from "./elements.js";
import type { Graph } from "./graph.js";

export const isNitroNitrogen = (graph: Graph, atom: number): boolean =>
  graph.element(atom) === N && graph.degree(atom) === 3 && graph.terminalOxygens(atom) >= 2;

export const isNitrileCarbon = (graph: Graph, atom: number): boolean =>
  graph.element(atom) === C &&
  graph.neighbours[atom].some((other) => graph.element(other) === N && graph.bond(atom, other).order === 3);

/** The S or P of a sulfonyl, sulfinyl or phosphoryl group. */
export const isOxidisedCentre = (graph: Graph, atom: number): boolean =>
  (graph.element(atom) === S || graph.element(atom) === P) &&
  graph.degree(atom) > 2 &&
  graph.piBonds(atom) > 0;

export const isCarboxylCarbon = (graph: Graph, atom: number): boolean =>
  graph.element(atom) === C &&
  graph.terminalOxygens(atom) >= 2 &&
  graph.neighbours[atom].some((other) => graph.element(other) === O && graph.bond(atom, other).order === 2);

/** The carbonyl carbon of a ketone or aldehyde, or the same atom in its enol. */
export const isKetoneCarbon = (graph: Graph, atom: number): boolean =>
  graph.isCarbonylLike(atom) && graph.countNeighbours(atom, (other) => graph.element(other) !== C) === 1;

/** The carbon of C=N, or the same atom in its enamine. */
export const isImineLike = (graph: Graph, atom: number): boolean =>
  graph.element(atom) === C &&
  graph.piBonds(atom) === 1 &&
  !graph.isCarbonylLike(atom) &&
  graph.neighbours[atom].some((other) => graph.element(other) === N && graph.degree(other) <= 2);

/** Acyl, sulfonyl, phosphoryl, cyano or nitro: takes a neighbour's lone pair. */
export const isStrongAcceptor = (graph: Graph, atom: number): boolean =>
  graph.isCarbonylLike(atom) ||
  isOxidisedCentre(graph, atom) ||
  isNitrileCarbon(graph, atom) ||
  isNitroNitrogen(graph, atom);

/** The oxygen of an N-oxide or a tertiary N-OH, given its nitrogen. */
export function oxideOxygenOf(graph: Graph, atom: number): number | undefined {
  if (graph.element(atom) !== N || graph.degree(atom) < 3 || graph.terminalOxygens(atom) !== 1)
    return undefined;
  return graph.neighbours[atom].find(
    (other) =>
      graph.element(other) === O &&
      graph.degree(other) === 1 &&
      graph.piBonds(other) === 0 &&
      graph.atoms[other].radicalElectrons === 0,
  );
}

/** The negative end of a nitro, azide, diazo, isonitrile or nitrile oxide group: not a lost proton. */
export function isFixedAnion(graph: Graph, atom: number): boolean {
  if (graph.atoms[atom].charge >= 0) return false;
  return graph.neighbours[atom].some((centre) => {
    if (graph.atoms[centre].charge <= 0) return false;
    // Of the two negative ends of the azide or the nitronate ion, one has lost a proton.
    const ends = graph.neighbours[centre].filter((other) => graph.atoms[other].charge < 0);
    if (graph.piBonds(centre) > 1) return atom === (ends.find((end) => graph.degree(end) === 1) ?? ends[0]);
    return isNitroNitrogen(graph, centre) && atom === ends.find((end) => graph.element(end) === O);
  });
}

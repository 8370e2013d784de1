/**
 * Ranks tautomers by rule, on a scale of roughly two points to a log unit. The ranking only chooses the
 * reference form that the network is shown; the populations come from the network.
 */
import { neighboursHeldFlat } from "../graph/activators.js";
import { type Pairing, UNPAIRED } from "../graph/alternating-paths.js";
import { C, N, O } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import {
  isImineLike,
  isKetoneCarbon,
  isNitroNitrogen,
  isStrongAcceptor,
  oxideOxygenOf,
} from "../graph/groups.js";

type Ring = readonly number[];

const BENZENE_RING = -6;
const HETEROAROMATIC_RING = -3;
/** Two fused rings share a sextet (Clar), which is why 9,10-anthraquinones beat their 1,4 tautomers. */
const RING_FUSION = 1;
const LARGEST_FLAT_RING = 7;

/** The cost of an atom's being without a double bond: for most, of its carrying the mobile hydrogen. */
export function unpairedCost(graph: Graph, planarRings: readonly Ring[], atom: number): number {
  const element = graph.element(atom);
  if (element === C) return carbonCost(graph, atom);
  if (element === N) return nitrogenCost(graph, planarRings, atom);
  // Oxonium and sulfonium ions pass their charge to nitrogen where they can.
  if (graph.degree(atom) !== 1) return element === O ? -5 : -4;
  const [centre] = graph.neighbours[atom];
  if (graph.element(centre) === N) return isNitroNitrogen(graph, centre) ? 8 : -1;
  if (element !== O) return 4;
  return isKetoneCarbon(graph, centre) ? 4 + enolTieBreak(graph, planarRings, centre) : 5;
}

/** Of two enols of a diketone, prefers the usual drawing: aryl and hindered ketones keep their C=O. */
function enolTieBreak(graph: Graph, planarRings: readonly Ring[], carbon: number): number {
  if (planarRings.some((ring) => ring.includes(carbon))) return 0;
  const neighbours = graph.neighbours[carbon];
  if (
    neighbours.some((other) =>
      planarRings.some(
        (ring) =>
          ring.length === 6 && ring.includes(other) && ring.every((member) => graph.element(member) === C),
      ),
    )
  )
    return 0.25;
  return neighbours.some((other) => graph.degree(other) === 4) ? 0.125 : 0;
}

function carbonCost(graph: Graph, atom: number): number {
  const neighbours = graph.neighbours[atom];
  const isOximeOrHydrazone = (other: number): boolean =>
    isImineLike(graph, other) &&
    graph.neighbours[other].some(
      (next) =>
        graph.element(next) === N &&
        graph.degree(next) <= 2 &&
        graph.neighbours[next].some((last) => graph.element(last) !== C),
    );
  const smallRings = graph.rings.filter((ring) => ring.length <= LARGEST_FLAT_RING && ring.includes(atom));
  const isCarbon = (other: number): boolean => graph.element(other) === C;
  const isInCarbocycle = smallRings.some((ring) => ring.every(isCarbon));
  if (neighbours.some(isOximeOrHydrazone) && neighbours.every(isCarbon) && !isInCarbocycle) return -1;
  const carbonyls = neighbours.filter((other) => graph.isCarbonylLike(other));
  const ketones = carbonyls.filter((other) => isKetoneCarbon(graph, other));
  // Fused rings may hold one group each, as in tetracycline.
  const held = neighboursHeldFlat(graph, atom, LARGEST_FLAT_RING).flat();
  const isHeld = (other: number): boolean => held.includes(other);
  // Dimedone, tetronic acids and oxicams are enols in water; acetylacetone and Meldrum's acid are not.
  const isHeldPlanar = carbonyls.every(isHeld) || held.some((other) => graph.element(other) === N);
  if (carbonyls.length > 1 && ketones.some(isHeld) && isHeldPlanar) return 4.5;
  const acceptors = graph.countNeighbours(atom, (other) => isStrongAcceptor(graph, other));
  return acceptors === 3 && ketones.length > 0 ? 4.5 : 2;
}

function nitrogenCost(graph: Graph, planarRings: readonly Ring[], atom: number): number {
  if (graph.degree(atom) === 3) return oxideOxygenOf(graph, atom) === undefined ? 0 : -0.5;
  const neighbours = graph.neighbours[atom];
  const isAcylated = neighbours.some((other) => isStrongAcceptor(graph, other));
  const isOnHeteroatom = neighbours.some((other) => graph.element(other) === N || graph.element(other) === O);
  const ringsAt = (member: number): number => planarRings.filter((ring) => ring.includes(member)).length;
  const ring = planarRings.find((members) => members.length <= 7 && members.includes(atom));
  if (!ring) {
    // Amino beats imino on a ring; acylguanidines, amidoximes and amidrazones keep C=N at the substituent.
    const isOnRing = neighbours.some((other) => ringsAt(other) > 0);
    return (isOnRing ? -1.5 : 0) + (isAcylated ? 0.5 : 0) + (isOnHeteroatom ? 1 : 0);
  }
  if (isAcylated) return -0.5;
  if (ring.length !== 5) return 0;
  // 2H-indazoles are quinoid, and 4H-1,2,4-triazoles put two lone pairs side by side.
  const isFused = ring.some((member) => ringsAt(member) > 1);
  if (isFused) return neighbours.some((other) => ringsAt(other) > 1) ? 0 : 1;
  return !isOnHeteroatom && ring.filter((member) => graph.element(member) === N).length === 3 ? 1 : 0;
}

/** The five- and six-membered rings with six π electrons under this pairing, in any Kekulé form. */
export function aromaticRings(graph: Graph, planarRings: readonly Ring[], pairing: Pairing): Ring[] {
  let rings = planarRings.filter((ring) => {
    const unpaired = ring.filter((atom) => pairing[atom] === UNPAIRED);
    return ring.length === 5
      ? unpaired.length === 1 && graph.element(unpaired[0]) !== C
      : ring.length === 6 && unpaired.length === 0;
  });
  for (;;) {
    const candidates = rings;
    const keepsBondInside = (atom: number): boolean =>
      pairing[atom] === UNPAIRED ||
      candidates.some((ring) => ring.includes(atom) && ring.includes(pairing[atom]));
    rings = candidates.filter((ring) => ring.every(keepsBondInside));
    if (rings.length === candidates.length) return rings;
  }
}

export function aromaticityCost(graph: Graph, planarRings: readonly Ring[], pairing: Pairing): number {
  const rings = aromaticRings(graph, planarRings, pairing);
  let cost = 0;
  rings.forEach((ring, index) => {
    cost += ring.every((atom) => graph.element(atom) === C) ? BENZENE_RING : HETEROAROMATIC_RING;
    for (const other of rings.slice(0, index))
      if (other.some((atom) => ring.includes(atom))) cost += RING_FUSION;
  });
  return cost;
}

import { N, O } from "../../chem/graph/elements.js";
import type { Parent } from "../../chem/parent/parent.js";

const DISTANCES = 13;
const SATURATED_ATOMS = 3;
const CHAIN_BONDS = 4;
/** The axes of a path code, slowest first; the last tells a path through a cis double bond. */
export const PATH_CODE_SHAPE = [DISTANCES, SATURATED_ATOMS, CHAIN_BONDS, 2];

export const isCisPath = (code: number): boolean => code % 2 === 1;

/** Whether no saturated atom lies between its ends. */
export const isConjugatedPath = (code: number): boolean =>
  Math.floor(code / (CHAIN_BONDS * 2)) % SATURATED_ATOMS === 0;

export interface Paths {
  /** All atoms, nearest first. */
  readonly order: readonly number[];
  readonly distance: Int32Array;
  /** How an effect travels to each atom: how far, past how many insulating atoms, how rigidly. */
  readonly code: Int32Array;
}

/** A counting sort, in which equally distant atoms keep their order. */
function byDistance(distance: Int32Array): number[] {
  const next = new Array<number>(distance.length + 1).fill(0);
  for (let atom = 0; atom < distance.length; atom++) next[distance[atom] + 1]++;
  for (let shell = 1; shell < next.length; shell++) next[shell] += next[shell - 1];
  const order = new Array<number>(distance.length).fill(0);
  for (let atom = 0; atom < distance.length; atom++) order[next[distance[atom]]++] = atom;
  return order;
}

/** Returns a function that describes the shortest paths from an atom. Of equally short ones, the best conduit counts. */
export function pathFinder({ graph, blend }: Parent): (start: number) => Paths {
  const size = graph.atoms.length;
  const isRingBond = graph.markRingBonds();
  const insulates = graph.atoms.map(({ element }, atom) => {
    const { piBonds, inPlanarRing } = blend.atoms[atom];
    const hasLonePair = (element === N || element === O) && graph.degree(atom) < 4;
    return Number(piBonds === 0 && !inPlanarRing && !hasLonePair);
  });
  const stereoBonds = graph.bonds.filter((bond, index) => bond.geometry && blend.bonds[index].isFixed);

  return (start) => {
    const distance = graph.distancesFrom(start);
    const order = byDistance(distance);
    const code = new Int32Array(size);
    const manner = new Int32Array(size).fill(SATURATED_ATOMS * CHAIN_BONDS * 2);
    manner[start] = 0;

    const turnsBack = new Uint8Array(size);
    for (const { from, to, geometry } of stereoBonds) {
      if (!geometry || distance[from] === distance[to]) continue;
      const [near, far, nearEnd] = distance[from] < distance[to] ? [from, to, 0] : [to, from, 1];
      const entries = graph.neighbours[near].filter((atom) => distance[atom] < distance[near]);
      if (entries.length !== 1) continue;
      const cisToReference = geometry.cis === (entries[0] === geometry.ligands[nearEnd]);
      for (const exit of graph.neighbours[far]) {
        if (exit !== near && cisToReference === (exit === geometry.ligands[1 - nearEnd])) turnsBack[exit] = 1;
      }
    }

    for (const atom of order) {
      const here = manner[atom];
      code[atom] = Math.min(distance[atom], DISTANCES - 1) * SATURATED_ATOMS * CHAIN_BONDS * 2 + here;
      const passed = Math.floor(here / (CHAIN_BONDS * 2)) + (atom === start ? 0 : insulates[atom]);
      const saturated = Math.min(passed, SATURATED_ATOMS - 1);
      graph.neighbours[atom].forEach((next, position) => {
        if (distance[next] <= distance[atom]) return;
        const chain = Math.min(
          ((here >> 1) % CHAIN_BONDS) + 1 - isRingBond[graph.bondsAt[atom][position]],
          CHAIN_BONDS - 1,
        );
        manner[next] = Math.min(
          manner[next],
          (saturated * CHAIN_BONDS + chain) * 2 + ((here & 1) | turnsBack[next]),
        );
      });
    }
    return { order, distance, code };
  };
}

import type { Graph } from "./graph.js";

/**
 * The face of a ring, 1 or -1, that holds the substituent of the CH at this position. It is 0 for any other atom, and
 * where no configuration is given. Only the product of two faces has a meaning: 1 is cis, and -1 trans.
 */
export function faceAt(graph: Graph, ring: readonly number[], position: number): number {
  const { chirality } = graph.atoms[ring[position]];
  const hydrogen = chirality?.find((ligand) => ligand < 0);
  if (!chirality || hydrogen === undefined || graph.degree(ring[position]) !== 3) return 0;
  const places = [ring.at(position - 1)!, ring[(position + 1) % ring.length], hydrogen].map((ligand) =>
    chirality.indexOf(ligand),
  );
  // The four places add up to 6, and the sign of their permutation is the face.
  places.push(6 - places[0] - places[1] - places[2]);
  let face = 1;
  places.forEach((place, index) =>
    places.slice(index + 1).forEach((later) => (face *= Math.sign(later - place))),
  );
  return face;
}

import type { Graph } from "./graph.js";

export function mix(a: number, b: number): number {
  const mixed = Math.imul(a ^ (a >>> 15), 0x85ebca6b) + Math.imul(b + 0x9e3779b9, 0xc2b2ae35);
  return Math.imul(mixed ^ (mixed >>> 13), 0x27d4eb2f) ^ (mixed >>> 17);
}

/**
 * A number for each atom that does not depend on atom order, and is equal for atoms that the skeleton
 * and `labelOf` cannot tell apart (colour refinement). Labels may be fractions.
 */
export function colourAtoms(graph: Graph, labelOf: (atom: number) => number): number[] {
  const colours = graph.atoms.map(({ element, isotope, hydrogenIsotopes }, atom) =>
    mix(mix(element, isotope * 8 + hydrogenIsotopes.length), Math.round(labelOf(atom) * 720)),
  );
  for (const ring of graph.rings)
    for (const atom of ring) colours[atom] = (colours[atom] + mix(ring.length, 0)) | 0;
  const heard = colours.slice();
  for (let classes = 0; ;) {
    for (let atom = 0; atom < colours.length; atom++) heard[atom] = mix(colours[atom], 1);
    for (let atom = 0; atom < colours.length; atom++) {
      const neighbours = graph.neighbours[atom];
      let surroundings = 0;
      for (let position = 0; position < neighbours.length; position++)
        surroundings += heard[neighbours[position]];
      colours[atom] = mix(colours[atom], surroundings | 0);
    }
    const refined = countDistinct(colours);
    if (refined <= classes) return colours;
    classes = refined;
  }
}

/** A table with open addressing, as a Set would take most of the time of a refinement. It outsizes any graph. */
const seenAt = new Int16Array(2048);

function countDistinct(colours: readonly number[]): number {
  seenAt.fill(-1);
  let count = 0;
  for (let atom = 0; atom < colours.length; atom++) {
    let slot = colours[atom] & (seenAt.length - 1);
    while (seenAt[slot] >= 0 && colours[seenAt[slot]] !== colours[atom]) slot = (slot + 1) % seenAt.length;
    if (seenAt[slot] < 0) count++;
    seenAt[slot] = atom;
  }
  return count;
}

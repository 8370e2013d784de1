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
  let colours = graph.atoms.map(({ element, isotope, hydrogenIsotopes }, atom) =>
    mix(mix(element, isotope * 8 + hydrogenIsotopes.length), Math.round(labelOf(atom) * 720)),
  );
  for (const ring of graph.rings) for (const atom of ring) colours[atom] += mix(ring.length, 0);
  for (let classes = 0; ;) {
    const current = colours;
    colours = current.map((colour, atom) => {
      let surroundings = 0;
      for (const other of graph.neighbours[atom]) surroundings += mix(current[other], 1);
      return mix(colour, surroundings | 0);
    });
    const refined = new Set(colours).size;
    if (refined <= classes) return colours;
    classes = refined;
  }
}

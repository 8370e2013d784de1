/** How alike two whole molecules are. It tells a close analogue from a stranger that has the same site. */
import { C, isHalogen } from "../../chem/graph/elements.js";
import type { Parent } from "../../chem/parent/parent.js";
import { mix } from "../../chem/graph/symmetry.js";

/**
 * 1,024 bits: one for the surroundings of each atom out to each radius, in which an atom is a carbon, a
 * halogen, a donor or another heteroatom. The forest's fingerprint would serve, but it needs RDKit to read the
 * molecule again.
 */
export type Outline = Int32Array;

const WORDS = 32;
const RADIUS = 3;

export function outlineOf({ graph, blend }: Pick<Parent, "graph" | "blend">): Outline {
  const outline = new Int32Array(WORDS);
  let codes = graph.atoms.map(({ element }, atom) => {
    const { inPlanarRing, hydrogens } = blend.atoms[atom];
    const role = element === C ? 0 : isHalogen(element) ? 1 : hydrogens > 0 ? 2 : 3;
    return mix(role, Number(inPlanarRing));
  });
  for (let radius = 0; radius <= RADIUS; radius++) {
    const inner = codes;
    for (const code of inner) outline[(code >>> 5) % WORDS] |= 1 << (code & 31);
    codes = inner.map((code, atom) =>
      mix(
        code,
        graph.neighbours[atom].reduce((sum, other) => (sum + mix(inner[other], 1)) | 0, 0),
      ),
    );
  }
  return outline;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The Jaccard index of the two sets of bits. */
export function likenessOf(first: Outline, second: Outline): number {
  let shared = 0;
  let either = 0;
  for (let word = 0; word < WORDS; word++) {
    shared += countBits(first[word] & second[word]);
    either += countBits(first[word] | second[word]);
  }
  return shared / either;
}

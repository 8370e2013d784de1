/** The surroundings of a site, as the pool of paths that start there. */
import { bondType, lengthClass } from "../../chem/graph/bond-lengths.js";
import { C } from "../../chem/graph/elements.js";
import type { Parent } from "../../chem/parent/parent.js";
import { mix } from "../../chem/graph/symmetry.js";

export const LONGEST_FRAGMENT = 6;

/**
 * Ascending. A fragment is a hash of its elements and bond lengths in order, whose low bits hold its number
 * of bonds and whether it ends in a heteroatom. A path that occurs again is another fragment, so that CF3
 * differs from CH2F.
 */
export type FragmentPool = Int32Array;

const DESCRIPTION_BITS = 4;

export const bondsIn = (fragment: number): number => (fragment >> 1) & 7;
export const endsInHeteroatom = (fragment: number): boolean => (fragment & 1) === 1;

/** Returns a function that collects the pool of one atom. */
export function fragmentCollector(parent: Pick<Parent, "graph" | "blend">): (start: number) => FragmentPool {
  const { graph } = parent;
  const lengths = graph.bonds.map(({ from, to }, bond) =>
    lengthClass(graph.element(from), graph.element(to), bondType(parent, bond)),
  );
  const isOnPath = new Uint8Array(graph.atoms.length);

  return (start) => {
    const pool = new Set<number>();
    const repeats = new Map<number, number>();
    const extend = (atom: number, path: number, bonds: number): void => {
      isOnPath[atom] = 1;
      graph.neighbours[atom].forEach((next, position) => {
        if (isOnPath[next]) return;
        const longer = mix(path, graph.element(next) * 8 + lengths[graph.bondsAt[atom][position]]);
        const repeat = repeats.get(longer) ?? 0;
        repeats.set(longer, repeat + 1);
        pool.add(
          (mix(longer, repeat) << DESCRIPTION_BITS) | (bonds << 1) | Number(graph.element(next) !== C),
        );
        if (bonds < LONGEST_FRAGMENT) extend(next, longer, bonds + 1);
      });
      isOnPath[atom] = 0;
    };
    extend(start, mix(graph.element(start), 0), 1);
    return Int32Array.from(pool).sort();
  };
}

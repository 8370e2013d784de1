import { C, N } from "#src/chem/graph/elements.js";
import type { Parent } from "#src/chem/parent/parent.js";

/** Pyrazolones lose a proton from 6 to 9, and take one from 1 to 3.5. */
const HIGHEST_PYRAZOLONE = 10;

/**
 * dwar-ibond lists pyrazolones as acids at 10 to 12, beside homologues at 7. Those values are 14 less their basic
 * pKa, so we take them for pKb. They are too many and too alike for the frozen network to see as misfits.
 */
export function isPKbEntry({ graph, sites }: Parent, pKa: number, fromCharge: number): boolean {
  if (fromCharge !== graph.charge || pKa < HIGHEST_PYRAZOLONE) return false;
  return graph.rings.some((ring) => {
    const [first, second, ...more] = ring.filter((atom) => graph.element(atom) !== C);
    const isDiazole =
      ring.length === 5 &&
      more.length === 0 &&
      [first, second].every((atom) => atom !== undefined && graph.element(atom) === N) &&
      graph.neighbours[first].includes(second);
    const hasAcid = sites.some(({ atom, kind }) => kind === "acid" && ring.includes(atom));
    return isDiazole && hasAcid && ring.some((atom) => graph.isCarbonylLike(atom));
  });
}

import { missOf } from "./assign-steps.js";
import type { LadderStep } from "./ladder.js";
import type { MeasuredMolecule } from "./measured.js";

const FAR = 2;
const FEWEST_VALUES = 3;

/**
 * The ChEMBL papers in which most values are far from every step. They report another solvent, or a binding
 * constant, so their few values that happen to fit are no pKa in water either.
 */
export function suspectPapers(
  molecules: readonly MeasuredMolecule[],
  ladders: readonly LadderStep[][],
): Set<string | undefined> {
  const verdicts = new Map<string, boolean[]>();
  molecules.forEach(({ values }, index) => {
    for (const value of values) {
      const isFar = ladders[index].every((step) => missOf({ value, step }) > FAR);
      for (const { paper } of value.rows)
        if (paper) verdicts.set(paper, [...(verdicts.get(paper) ?? []), isFar]);
    }
  });
  const isSuspect = (far: boolean[]): boolean =>
    far.length >= FEWEST_VALUES && 2 * far.filter(Boolean).length > far.length;
  return new Set([...verdicts].filter(([, far]) => isSuspect(far)).map(([paper]) => paper));
}

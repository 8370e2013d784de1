/**
 * Gives measured values their charge steps with a frozen network. Matching each value to the nearest
 * prediction while training would instead reward the network for inventing values.
 */
import { matchInOrder } from "#src/evaluation/matching.js";
import type { LadderStep } from "./ladder.js";
import type { MeasuredMolecule } from "./measured.js";

export type MeasuredValue = MeasuredMolecule["values"][number];

export interface AssignedValue {
  readonly value: MeasuredValue;
  readonly step: LadderStep;
  /** A neighbouring step fits nearly as well. Such a value may be fitted, but would flatter a score. */
  readonly isAmbiguous: boolean;
}

/** Further than this from the frozen network, a value with no stated step is another solvent or a wrong entry. */
const MISFIT = { chembl: 3, curated: 4.5, ambiguous: 1.2 };
/** The runner-up among the steps must be this much worse. */
const CLEAR_LEAD = 1;

export const missOf = ({ value, step }: Pick<AssignedValue, "value" | "step">): number =>
  Math.abs(value.pKa - step.pKa);

export const isOnlyInChembl = ({ rows }: MeasuredValue): boolean =>
  rows.every(({ source }) => source === "chembl26.sdf.gz");

export function assignSteps(
  values: readonly MeasuredValue[],
  ladder: readonly LadderStep[],
): AssignedValue[] {
  const stated = values.flatMap((value) => {
    const step = ladder.find(({ fromCharge }) => fromCharge === value.fromCharge);
    return step && !isMisnumbered(value, step, values, ladder) ? [{ value, step, isAmbiguous: false }] : [];
  });
  const isStated = (step: LadderStep): boolean => stated.some((pair) => pair.step === step);
  const unstated = values.filter(({ fromCharge }) => fromCharge === undefined);
  const pairs = matchInOrder(unstated, ladder)
    .map(({ measured, predicted }) => ({ value: measured, step: predicted }))
    .filter((pair) => missOf(pair) < MISFIT[isOnlyInChembl(pair.value) ? "chembl" : "curated"]);

  const assigned = pairs.flatMap((pair) => {
    const leadOver = (step: LadderStep): number => missOf({ ...pair, step }) - missOf(pair);
    const rivals = ladder.filter((step) => step !== pair.step && leadOver(step) < CLEAR_LEAD);
    const repeatsAnotherStep = rivals.some((step) => leadOver(step) < -CLEAR_LEAD);
    const isAmbiguous = rivals.some((step) => !isStated(step) && !pairs.some((other) => other.step === step));
    if (isStated(pair.step) || repeatsAnotherStep || (isAmbiguous && missOf(pair) > MISFIT.ambiguous))
      return [];
    return [{ ...pair, isAmbiguous }];
  });
  return [...stated, ...assigned];
}

/** A source that takes an acid for a base, or misses a stronger group, states the step beside the true one. */
function isMisnumbered(
  value: MeasuredValue,
  step: LadderStep,
  values: readonly MeasuredValue[],
  ladder: readonly LadderStep[],
): boolean {
  return (
    missOf({ value, step }) > MISFIT.chembl &&
    ladder.some(
      (other) =>
        missOf({ value, step: other }) < CLEAR_LEAD &&
        values.every(({ fromCharge }) => fromCharge !== other.fromCharge),
    )
  );
}

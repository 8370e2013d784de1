/**
 * Gives measured values their charge steps with a frozen network. Matching each value to the nearest
 * prediction while training would instead reward the network for inventing values.
 */
import { matchInOrder } from "#src/evaluation/matching.js";
import type { LadderStep } from "./ladder.js";
import type { MeasuredValue } from "./measured.js";
import type { Verdict } from "./verdicts.js";

export interface ValueOnStep {
  readonly value: MeasuredValue;
  readonly step: LadderStep;
  /** A neighbouring step fits nearly as well. Such a value may be fitted, but would flatter a score. */
  readonly isAmbiguous: boolean;
  /** A verdict put it on this step, so it counts fully however far the network is. */
  readonly isConfirmed?: boolean;
}

/** Further than this from the frozen network, a value with no stated step is another solvent or a wrong entry. */
const MISFIT = { chembl: 3, curated: 4.5, ambiguous: 1.2 };
/** The runner-up among the steps must be this much worse. */
const CLEAR_LEAD = 1;

export const missOf = ({ value, step }: Pick<ValueOnStep, "value" | "step">): number =>
  Math.abs(value.pKa - step.pKa);

export const isOnlyInChembl = ({ rows }: MeasuredValue): boolean =>
  rows.every(({ source }) => source === "chembl26.sdf.gz");

export function assignSteps(
  values: readonly MeasuredValue[],
  ladder: readonly LadderStep[],
  verdictOn: (value: MeasuredValue) => Verdict | undefined = () => undefined,
): ValueOnStep[] {
  const stepFrom = (charge?: number) => ladder.find(({ fromCharge }) => fromCharge === charge);
  const confirmed = values.flatMap((value) => {
    const verdict = verdictOn(value);
    const step =
      (verdict?.verdict === "right" || verdict?.verdict === "step") && stepFrom(verdict.fromCharge);
    return step ? [{ value, step, isAmbiguous: false, isConfirmed: true }] : [];
  });
  const open = values.filter((value) => (verdictOn(value)?.verdict ?? "unsure") === "unsure");
  const stated = [
    ...confirmed,
    ...open.flatMap((value) => {
      const step = stepFrom(value.fromCharge);
      const isOverruled = confirmed.some(
        (pair) => pair.step === step && Math.abs(pair.value.pKa - value.pKa) > CLEAR_LEAD,
      );
      if (isOverruled) return [];
      return step && !isMisnumbered(value, step, values, ladder) ? [{ value, step, isAmbiguous: false }] : [];
    }),
  ];
  const isStated = (step: LadderStep): boolean => stated.some((pair) => pair.step === step);
  const unstated = open.filter(({ fromCharge }) => fromCharge === undefined);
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

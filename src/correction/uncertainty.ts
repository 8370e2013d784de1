/** One standard deviation of a corrected value. */
import { min, sum, variance } from "d3-array";
import { mediumOf } from "../prediction/conditions.js";
import { shiftError } from "../prediction/record/medium-shift.js";
import { rounded } from "../rounded.js";
import type { AssignedValue } from "./assign.js";
import type { Line, FitPoint } from "./local-fit.js";
import { atDefaultConditions } from "./place.js";
import { VARIANCE_WEIGHTS } from "./settings.js";

/** The variances that a fitted value's own is a weighted sum of. */
export type VarianceTerms = Readonly<typeof VARIANCE_WEIGHTS>;

export interface Evidence {
  /** From 0 to 1: how far the value rests on the neighbours, and not on the network. */
  readonly trust: number;
  readonly terms: VarianceTerms;
}

/** Assumed for a routine measurement, whose conditions are seldom exactly the default ones. */
export const MEASUREMENT_ERROR = 0.1;

export function measuredUncertainty({ rows, step }: AssignedValue): number {
  const spread = variance(rows, (row) => atDefaultConditions(row, step.fromCharge)) ?? 0;
  const conversion = min(rows, (row) => shiftError(mediumOf(row), step.fromCharge))!;
  return rounded(Math.sqrt(MEASUREMENT_ERROR ** 2 + conversion ** 2 + spread / rows.length), 3);
}

/** `ridge` is the weight that said "no change" in the fit. */
export function evidenceOf(
  { raw, uncertainty }: { raw: number; uncertainty: number },
  { a, b, rmsd = 0 }: Line,
  neighbours: readonly FitPoint[],
  ridge: number,
): Evidence {
  const weight = sum(neighbours, (point) => point.weight);
  const shift = a * raw + b - raw;
  const terms = { floor: 1, network: uncertainty ** 2, scatter: rmsd ** 2, shift: shift ** 2 };
  return { trust: weight / (weight + ridge), terms };
}

/** With only distant neighbours, this is the network's own uncertainty. */
export function fittedUncertainty(
  { trust, terms }: Evidence,
  weights: VarianceTerms = VARIANCE_WEIGHTS,
): number {
  const names = Object.keys(terms) as (keyof VarianceTerms)[];
  const fitted = MEASUREMENT_ERROR ** 2 + sum(names, (name) => weights[name] * terms[name]);
  return rounded(Math.sqrt((1 - trust) * terms.network + trust * fitted), 3);
}

/** What libraries and evaluations both need to compare a logD or logP with its prediction. */
import { SUPPORTED_RANGE } from "../../equilibrium/active-sites.js";
import type { Rejection } from "../../measurements/identify.js";
import { conditionsKey } from "../../measurements/measurement.js";
import type { PartitionMeasurement } from "../../measurements/partition.js";
import { apparentLogP, logD } from "../../prediction/views/lipophilicity.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import { whyBadConditions } from "../stated-conditions.js";

/** Wider than any method reaches. A value outside is another quantity, or has lost its decimal mark. */
const RANGE = { min: -10, max: 15 };

export const NO_LOG_P: Rejection = {
  reason: "BAD_VALUE",
  message: "A permanent ion has no logP. Give the value as a logD, with its pH.",
};

export function whyBadPartition(row: PartitionMeasurement): Rejection | undefined {
  const outside = (name: string, value: number, { min, max }: typeof RANGE): Rejection | undefined =>
    value >= min && value <= max
      ? undefined
      : { reason: "BAD_VALUE", message: `A ${name} lies between ${min} and ${max}; got ${value}.` };
  return (
    outside(row.property, row.value, RANGE) ??
    (row.pH === null ? undefined : outside("pH", row.pH, SUPPORTED_RANGE)) ??
    whyBadConditions(row)
  );
}

/** The logD at a pH, or the logP for none. */
export function predictedAt(molecule: Prediction, pH: number | null) {
  return pH === null ? apparentLogP(molecule) : logD(molecule, molecule.conditionsAt(pH));
}

/** The same text for one molecule's values that are repeats of each other. */
export const repeatKey = (row: PartitionMeasurement): string => `${row.pH} ${conditionsKey(row)}`;

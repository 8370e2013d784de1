import { RequestError } from "../errors.js";
import type { Rejection } from "../measurements/identify.js";
import type { StatedConditions } from "../measurements/measurement.js";
import { mediumOf } from "../prediction/conditions.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { rounded } from "../rounded.js";

/** A measurement at conditions that no prediction covers has nothing to be compared with. */
export function whyBadConditions(row: StatedConditions): Rejection | undefined {
  try {
    mediumOf(row);
    return undefined;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return { reason: "BAD_CONDITIONS", message: error.message };
  }
}

function valueOf({ summary: { logSums }, record }: Prediction, fromCharge: number): number {
  const protons = fromCharge - record.energetics.bareCharge;
  return logSums[protons] - logSums[protons - 1];
}

/**
 * Each step at other conditions; undefined for the default ones. A stronger base falls faster with temperature, so
 * the way back from a measured value needs a slope as well as a shift.
 */
export function stepsAt(prediction: Prediction, conditions: StatedConditions) {
  const shifted = prediction.at(conditions);
  if (shifted === prediction) return undefined;
  const { pKa, coupling } = prediction.record.energetics;
  const raised = prediction.withEnergies({ pKa: pKa.map((value) => value + 1), coupling }).at(conditions);
  return (fromCharge: number) => {
    const raw = valueOf(shifted, fromCharge);
    return { raw: rounded(raw, 4), slope: rounded(valueOf(raised, fromCharge) - raw, 4) };
  };
}

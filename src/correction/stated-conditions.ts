import { RequestError } from "../errors.js";
import type { Rejection } from "../measurements/identify.js";
import type { StatedConditions } from "../measurements/measurement.js";
import { mediumOf } from "../prediction/conditions.js";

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

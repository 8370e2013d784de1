import { RequestError } from "../errors.js";
import { type PartitionMeasurement, USUAL_PH } from "../measurements/partition.js";
import type { LipophilicityInput } from "../schema/lipophilicity-measurement.js";

export function partitionsFrom(
  inputs: readonly LipophilicityInput[],
): (PartitionMeasurement & { position: number })[] {
  return inputs.map(({ logD, logP, pH, ...row }, position) => {
    if (logD != null && logP == null)
      return { ...row, position, property: "logD", value: logD, pH: pH ?? USUAL_PH };
    if (logP != null && (logD ?? pH) == null)
      return { ...row, position, property: "logP", value: logP, pH: null };
    throw new RequestError(
      "BAD_USER_INPUT",
      `Row ${position}: Give either logD, with its pH, or logP alone.`,
    );
  });
}

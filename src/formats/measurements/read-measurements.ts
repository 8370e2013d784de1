import type { FileSource } from "../lines.js";
import type { MeasurementOptions, MeasurementProblem, MeasurementRow } from "./measurement-rows.js";
import { readValues } from "./read-values.js";

export type { MeasurementRow };

/**
 * One row for each pKa value in a file (a record may hold several), or the problem with its record.
 * Throws FileError if the file cannot be read or has no column of values.
 */
export async function* readMeasurements(
  source: FileSource,
  options: MeasurementOptions = {},
): AsyncGenerator<MeasurementRow | MeasurementProblem> {
  for (const row of (await readValues(source, { ...options, property: "pKa" })).rows) {
    if (!("property" in row)) yield row;
  }
}

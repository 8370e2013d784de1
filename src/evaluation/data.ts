import { describeRows } from "../correction/listing.js";
import type { LibrarySource } from "../correction/open-corrector.js";
import type { FileSource } from "../formats/lines.js";
import { type MeasurementOptions, readMeasurements } from "../formats/measurements/read-measurements.js";
import { packagePath } from "../package-path.js";
import { RequestError } from "../errors.js";
import type { Datasets } from "../store/datasets.js";
import type { EvaluationData } from "./evaluate.js";
import { findPublicSet, PUBLIC_SETS } from "./public-sets.js";

/** A shipped file of textbook values, which needs no download. */
export const EXAMPLE_DATASET = "example";

/** Every row is held in memory, because duplicates can be anywhere in a file. */
const MAX_FILE_ROWS = 200_000;

export interface FileOptions extends MeasurementOptions {
  maxRows?: number;
  /** Takes the records that have no value, which otherwise count as unreadable. */
  onBlank?: () => void;
}

export async function dataFromFile(source: FileSource, options: FileOptions = {}): Promise<EvaluationData> {
  const { maxRows = MAX_FILE_ROWS, onBlank } = options;
  const data: Required<EvaluationData> = { measurements: [], unreadable: [] };
  let count = 0;
  for await (const row of readMeasurements(source, options)) {
    if (++count > maxRows) {
      const advice = maxRows < MAX_FILE_ROWS ? "The command line takes larger files." : "Split it.";
      const message = `The file has more than the limit of ${maxRows} rows. ${advice}`;
      throw new RequestError("LIMIT_EXCEEDED", message, { limit: maxRows });
    }
    const { line: position, name } = row;
    if (row.problem === undefined) data.measurements.push({ ...row, position });
    else if (row.isBlank && onBlank) onBlank();
    else data.unreadable.push({ position, name, reason: "UNREADABLE", message: row.problem });
  }
  return data;
}

/** Each row keeps the step that it was assigned, so that the same pairs are scored before and after. */
export async function dataFromLibrary(source: LibrarySource): Promise<EvaluationData> {
  const rows = describeRows(await source.rows());
  const records = new Map(rows.map(({ record }) => [record, []]));
  return {
    measurements: rows.map((row) => ({
      ...row,
      position: row.id,
      fromCharge: row.assignment?.fromCharge ?? row.fromCharge,
      fields: records.get(row.record),
    })),
  };
}

/** The example or a pulled public set, by its name in any case. */
export async function dataFromDataset(datasets: Datasets, name: string): Promise<EvaluationData> {
  if (name.toLowerCase() === EXAMPLE_DATASET) return dataFromFile(packagePath("examples/measurements.csv"));
  const set = findPublicSet(name);
  const measurements = set ? await datasets.measurementsOf(set.name) : [];
  if (measurements.length > 0)
    return { measurements: measurements.map((row, position) => ({ ...row, position })) };
  throw new RequestError(
    "BAD_USER_INPUT",
    set
      ? `The data set "${set.name}" has not been downloaded. Run \`protomer datasets pull ${set.name}\` on this database first.`
      : `There is no such data set. "${EXAMPLE_DATASET}" is built in, and \`protomer datasets pull\` downloads ${PUBLIC_SETS.map((each) => each.name).join(", ")}.`,
  );
}

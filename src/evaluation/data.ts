import { groups, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import type { Submission } from "../correction/library-editor.js";
import { describeRows, type ListedMeasurement } from "../correction/listing.js";
import type { LibrarySource } from "../correction/open-corrector.js";
import type { RowNote } from "../correction/write-report.js";
import type { FileSource } from "../formats/lines.js";
import {
  type MeasurementOptions,
  type MeasurementProblem,
  readMeasurements,
} from "../formats/measurements/read-measurements.js";
import { packagePath } from "../package-path.js";
import { RequestError } from "../errors.js";
import type { Datasets } from "../store/datasets.js";
import type { EvaluationData, Exclusion } from "./evaluate.js";
import { findPublicSet, PUBLIC_SETS } from "./public-sets.js";
import type { NumberedMeasurement } from "./rows.js";

/** A shipped file of textbook values, which needs no download. */
export const EXAMPLE_DATASET = "example";

/** Every row is held in memory, because duplicates can be anywhere in a file. */
const MAX_FILE_ROWS = 200_000;

export interface FileOptions extends MeasurementOptions {
  maxRows?: number;
}

export async function dataFromFile(
  source: FileSource,
  options: FileOptions = {},
): Promise<EvaluationData & Submission> {
  const { maxRows = MAX_FILE_ROWS, conditions = {} } = options;
  const measurements: NumberedMeasurement[] = [];
  const [unreadable, blank]: Exclusion[][] = [[], []];
  const ignored = new Set<string>();
  const onIgnoredColumn = (name: string) => ignored.add(name);
  const missing: RowNote[] = [];
  const onMissingValue = ({ line, name, problem }: MeasurementProblem) =>
    missing.push({ position: line, name, message: problem });
  let count = 0;
  for await (const row of readMeasurements(source, {
    ...options,
    conditions,
    onIgnoredColumn,
    onMissingValue,
  })) {
    if (++count > maxRows) {
      const advice = maxRows < MAX_FILE_ROWS ? "The command line takes larger files." : "Split it.";
      const message = `The file has more than the limit of ${maxRows} rows. ${advice}`;
      throw new RequestError("LIMIT_EXCEEDED", message, { limit: maxRows });
    }
    const { line: position, name } = row;
    if (row.problem === undefined) measurements.push({ ...row, position });
    else
      (row.isBlank ? blank : unreadable).push({ position, name, reason: "UNREADABLE", message: row.problem });
  }
  return { measurements, unreadable, blank, missing, ignoredColumns: [...ignored] };
}

/** Whole molecules, and the same ones each time. */
function sampleOf(rows: ListedMeasurement[], size: number): ListedMeasurement[] {
  const molecules = shuffler(randomLcg(1))(groups(rows, ({ smiles }) => smiles));
  return molecules
    .flatMap(([, own]) => own)
    .slice(0, size)
    .sort((first, second) => first.id - second.id);
}

/**
 * The rows that corrections use, or a sample of `maxRows`. Each keeps the step that it was assigned, so that the
 * same pairs are scored before and after.
 */
export async function dataFromLibrary(source: LibrarySource, maxRows = Infinity): Promise<EvaluationData> {
  const all = describeRows(await source.rows());
  const isSampled = all.length > maxRows;
  const rows = isSampled ? sampleOf(all, maxRows) : all;
  return {
    measurements: rows.flatMap(({ assignment, ...row }) =>
      assignment ? [{ ...row, position: row.id, fromCharge: assignment.fromCharge }] : [],
    ),
    unused: rows.flatMap(({ id, name, problem }) =>
      problem === undefined ? [] : [{ position: id, name, reason: "NOT_USED", message: problem }],
    ),
    sampledFrom: isSampled ? all.length : undefined,
  };
}

/** The example or a pulled public set, by its name in any case. They state no conditions of their own. */
export async function dataFromDataset(
  datasets: Datasets,
  name: string,
  conditions: FileOptions["conditions"] = {},
): Promise<EvaluationData> {
  if (name.toLowerCase() === EXAMPLE_DATASET)
    return dataFromFile(packagePath("examples/measurements.csv"), { conditions });
  const set = findPublicSet(name);
  const measurements = set ? await datasets.measurementsOf(set.name) : [];
  if (measurements.length > 0)
    return { measurements: measurements.map((row, position) => ({ ...row, ...conditions, position })) };
  throw new RequestError(
    "BAD_USER_INPUT",
    set
      ? `The data set "${set.name}" has not been downloaded. Run \`protomer datasets pull ${set.name}\` on this database first.`
      : `There is no such data set. "${EXAMPLE_DATASET}" is built in, and \`protomer datasets pull\` downloads ${PUBLIC_SETS.map((each) => each.name).join(", ")}.`,
  );
}

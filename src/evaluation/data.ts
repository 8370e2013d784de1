import { groups, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import type { Submission } from "../correction/library-editor.js";
import { type ListedMeasurement, listingOf } from "../correction/listing.js";
import type { LibrarySource } from "../correction/open-corrector.js";
import type { ListedPartition } from "../correction/partition/values.js";
import type { FileSource } from "../formats/lines.js";
import type { MeasurementProblem } from "../formats/measurements/measurement-rows.js";
import { readValues, type ValueOptions } from "../formats/measurements/read-values.js";
import { type MeasuredProperty, preferredProperty, USUAL_PH } from "../measurements/partition.js";
import { packagePath } from "../package-path.js";
import { RequestError } from "../errors.js";
import type { Datasets } from "../store/datasets.js";
import type { EvaluationData } from "./evaluate.js";
import type { Exclusion } from "./exclusions.js";
import { ALL_SETS, findPublicSet } from "./public-sets.js";

/** A shipped file of textbook values, which needs no download. */
export const EXAMPLE_DATASET = "example";

/** Every row is held in memory, because duplicates can be anywhere in a file. */
const MAX_FILE_ROWS = 200_000;

export interface FileOptions extends ValueOptions {
  maxRows?: number;
}

export async function dataFromFile(
  source: FileSource,
  options: FileOptions = {},
): Promise<EvaluationData & Submission> {
  const { maxRows = MAX_FILE_ROWS, conditions = {} } = options;
  const onCount = (count: number): void => {
    if (count <= maxRows) return;
    const advice = maxRows < MAX_FILE_ROWS ? "The command line takes larger files." : "Split it.";
    const message = `The file has more than the limit of ${maxRows} rows. ${advice}`;
    throw new RequestError("LIMIT_EXCEEDED", message, { limit: maxRows });
  };
  const { rows, missing, ignoredColumns } = await readValues(source, { ...options, conditions, onCount });
  const problems = rows.filter((row): row is MeasurementProblem => row.problem !== undefined);
  return {
    measurements: rows.flatMap((row): EvaluationData["measurements"] => {
      if (row.problem !== undefined) return [];
      if (!("property" in row)) return [{ ...row, position: row.line }];
      return [{ ...row, position: row.line, pH: row.property === "logD" ? (row.pH ?? USUAL_PH) : null }];
    }),
    unreadable: problems.filter(({ isBlank }) => !isBlank).map(unreadable),
    blank: problems.filter(({ isBlank }) => isBlank).map(unreadable),
    missing: missing.map(unreadable),
    ignoredColumns,
  };
}

function unreadable({ line, name, problem }: MeasurementProblem): Exclusion {
  return { position: line, name, reason: "UNREADABLE", message: problem };
}

type Listed = ListedMeasurement | ListedPartition;

/** The same molecules each time. */
function sampleOf(rows: Listed[], size: number): Listed[] {
  const molecules = shuffler(randomLcg(1))(groups(rows, ({ smiles }) => smiles));
  return molecules
    .flatMap(([, own]) => own)
    .slice(0, size)
    .sort((first, second) => first.id - second.id);
}

/**
 * The rows of one property that corrections use, or a sample of `maxRows`. A pKa keeps the step that it was
 * assigned, so that the same pairs are scored before and after.
 */
export async function dataFromLibrary(
  source: LibrarySource,
  maxRows = Infinity,
  wanted?: MeasuredProperty,
): Promise<EvaluationData> {
  const { pKas, partitions } = listingOf(await source.rows());
  const property = wanted ?? preferredProperty([...pKas, ...partitions]);
  const all = property === "pKa" ? pKas : partitions.filter((row) => row.property === property);
  const isSampled = all.length > maxRows;
  const rows: Listed[] = isSampled ? sampleOf(all, maxRows) : all;
  return {
    measurements: rows
      .filter(({ problem }) => problem === undefined)
      .map((row) => ({
        ...row,
        position: row.id,
        ...("pKa" in row && { fromCharge: row.assignment?.fromCharge }),
      })),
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
      : `There is no such data set. "${EXAMPLE_DATASET}" is built in, and \`protomer datasets pull\` downloads ${ALL_SETS.map((each) => each.name).join(", ")}.`,
  );
}

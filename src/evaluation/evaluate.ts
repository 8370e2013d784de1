import type { Corrector } from "../correction/corrector.js";
import { RequestError } from "../errors.js";
import { isPartition, type MeasuredProperty, preferredProperty } from "../measurements/partition.js";
import { scorePartitions } from "./evaluate-partition.js";
import { curatePKas, scorePKas } from "./evaluate-pka.js";
import type { Exclusion, ScoredRows } from "./exclusions.js";
import { Matching } from "./matching.js";
import { Method } from "./method.js";
import { plotSvg } from "./plot.js";
import { type MoleculeRow, type NumberedMeasurement, type NumberedPartition, RowStatus } from "./rows.js";
import { networkScorer, type Predicting, SCORERS } from "./scorers.js";
import { matchedRows, summariseScores, type Summary } from "./summarise.js";

export interface EvaluationData {
  measurements: (NumberedMeasurement | NumberedPartition)[];
  /** Rows of a file that gave no measurement. */
  unreadable?: Exclusion[];
  blank?: Exclusion[];
  /** Rows of a library that its corrections leave out. */
  unused?: Exclusion[];
  ignoredColumns?: string[];
  /** The size of the library, if these are only some of its rows. */
  sampledFrom?: number;
}

export interface EvaluationOptions {
  /** By default the first of pKa, logD and logP that the data has. */
  property?: MeasuredProperty;
  method?: Method;
  /** Corrects the network's predictions, each without the library's measurements of that molecule. */
  corrector?: Corrector;
  matching?: Matching;
  seed?: number;
}

/** `submitted` = `count` + `unmatched` + `merged` + the length of `outliers`. */
export interface Evaluation extends Summary {
  property: MeasuredProperty;
  method: Method;
  matching: Matching;
  submitted: number;
  /** Measurements with no prediction to compare, `failures` included. */
  unmatched: number;
  /** Rows averaged into another. */
  merged: number;
  surplus: number;
  trainedOn: number;
  failures: Exclusion[];
  outliers: Exclusion[];
  molecules: MoleculeRow[];
  ignoredColumns: string[];
  sampledFrom?: number;
  /** With a corrector: the same data scored without it. */
  uncorrected?: Evaluation;
}

const DEFAULT_SEED = 1;

const isOutlier = ({ reason }: Exclusion): boolean => reason === "OUTLIER" || reason === "NOT_USED";

function nothingToScore(submitted: number, excluded: Exclusion[]): RequestError {
  if (submitted === 0) return new RequestError("BAD_USER_INPUT", "There are no measurements to score.");
  const causes = excluded.slice(0, 3).map(({ position, message }) => ` Row ${position}: ${message}`);
  return new RequestError(
    "BAD_USER_INPUT",
    `Nothing can be scored: ${excluded.length} of ${submitted} rows could not be used, and no other has a predicted value to match.${causes.join("")}`,
  );
}

/** Curates the measurements, predicts their molecules, pairs the values and scores the pairs. */
export async function evaluate(
  data: EvaluationData,
  options: EvaluationOptions,
  context: Predicting,
): Promise<Evaluation> {
  const { method = Method.GNN, corrector } = options;
  if (corrector && method !== Method.GNN) {
    throw new RequestError("BAD_USER_INPUT", `A library corrects only the method GNN, not ${method}.`);
  }
  const property = options.property ?? preferredProperty(data.measurements);
  const rows = data.measurements.filter((row) => preferredProperty([row]) === property);
  const { score, matching } = await prepare(rows, property, options, context);
  const described = { property, method, matching };
  const resultOf = async (by?: Corrector) => ({
    ...described,
    ...(await summaryOf({ ...data, measurements: rows }, await score(by), options.seed)),
  });
  const plain = await resultOf();
  return corrector ? { ...(await resultOf(corrector.leavingEachOut())), uncorrected: plain } : plain;
}

/** Does what scoring with and without a correction have in common. */
async function prepare(
  rows: EvaluationData["measurements"],
  property: MeasuredProperty,
  { method = Method.GNN, matching }: EvaluationOptions,
  context: Predicting,
): Promise<{ score: (corrector?: Corrector) => Promise<ScoredRows>; matching: Matching }> {
  if (property !== "pKa") {
    if (method !== Method.GNN)
      throw new RequestError("BAD_USER_INPUT", `${method} does not predict ${property}.`);
    const score = (corrector?: Corrector) => scorePartitions(rows.filter(isPartition), context, corrector);
    return { score, matching: Matching.FIRST };
  }
  const curation = await curatePKas(
    rows.filter((row) => "pKa" in row),
    context,
  );
  const hasSteps = curation.measurements.some(({ fromCharge }) => fromCharge !== undefined);
  if (matching === Matching.CHARGE_STEP && curation.measurements.length > 0 && !hasSteps) {
    throw new RequestError(
      "BAD_USER_INPUT",
      "Matching by charge step needs fromCharge, and no measurement has it.",
    );
  }
  return {
    score: (corrector) =>
      scorePKas(curation, corrector ? networkScorer(corrector) : SCORERS[method], context, matching),
    matching: matching ?? (hasSteps ? Matching.CHARGE_STEP : Matching.ORDER_PRESERVING),
  };
}

async function summaryOf(
  data: EvaluationData,
  { molecules, excluded: unscored }: ScoredRows,
  seed = DEFAULT_SEED,
) {
  const { unreadable = [], blank = [], unused = [], ignoredColumns = [], sampledFrom } = data;
  const leftOut = [...unreadable, ...blank, ...unused];
  const excluded = [...leftOut, ...unscored].sort((a, b) => a.position - b.position);
  const submitted = data.measurements.length + leftOut.length;
  const values = molecules.flatMap((molecule) => molecule.values);
  const counted = (status: RowStatus): number => values.filter((row) => row.status === status).length;
  if (counted(RowStatus.MATCHED) === 0) throw nothingToScore(submitted, excluded);
  const failures = excluded.filter((row) => !isOutlier(row));
  return {
    submitted,
    ...(await summariseScores(molecules, seed)),
    unmatched: counted(RowStatus.UNMATCHED) + failures.length,
    merged: values.reduce((sum, { positions }) => sum + Math.max(0, positions.length - 1), 0),
    surplus: counted(RowStatus.SURPLUS),
    trainedOn: molecules.filter(({ wasTrainedOn }) => wasTrainedOn).length,
    failures,
    outliers: excluded.filter(isOutlier),
    molecules,
    ignoredColumns,
    sampledFrom,
  };
}

export function evaluationSvg({ molecules, property, method, count, rmse, unmatched }: Evaluation): string {
  const points = molecules.flatMap((molecule) =>
    matchedRows(molecule).map(({ measured, predicted }) => ({
      measured,
      predicted,
      label: `${molecule.name || molecule.smiles}: measured ${measured.toFixed(2)}, predicted ${predicted.toFixed(2)}`,
    })),
  );
  return plotSvg(
    points,
    `${method}: RMSE ${rmse.toFixed(2)} on ${count} values, ${unmatched} unmatched`,
    property,
  );
}

import { groups } from "d3-array";
import type { Corrector } from "../correction/corrector.js";
import { whyBadConditions } from "../correction/stated-conditions.js";
import { byMolecule, type Curation } from "../measurements/curate.js";
import { conditionsKey, type DropReason } from "../measurements/measurement.js";
import { curateInWorkers, type MeasuredParent } from "../measurements/curate-in-workers.js";
import { RequestError } from "../errors.js";
import { Matching } from "./matching.js";
import { Method } from "./method.js";
import { plotSvg } from "./plot.js";
import { type MoleculeRow, type NumberedMeasurement, RowStatus, valueRows, withOneSurplus } from "./rows.js";
import { networkScorer, type Predicting, type Scorer, SCORERS } from "./scorers.js";
import { matchedRows, summarise, type Summary } from "./summarise.js";

/** An input row that could not be scored. */
export interface Exclusion {
  position: number;
  name: string;
  reason: DropReason | "NO_PREDICTION" | "NOT_USED";
  message: string;
}

export interface EvaluationData {
  measurements: NumberedMeasurement[];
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
  method?: Method;
  /** Corrects the network's predictions, each without the library's measurements of that molecule. */
  corrector?: Corrector;
  matching?: Matching;
  seed?: number;
}

/** `submitted` = `count` + `unmatched` + `merged` + the length of `outliers`. */
export interface Evaluation extends Summary {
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

function exclude(
  { position, name }: NumberedMeasurement,
  reason: Exclusion["reason"],
  message: string,
): Exclusion {
  return { position, name: name ?? "", reason, message };
}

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
  const outOfRange = data.measurements.flatMap((row) => {
    const rejection = whyBadConditions(row);
    return rejection ? [{ row, ...rejection }] : [];
  });
  const usable = data.measurements.filter((row) => !whyBadConditions(row));
  const { measurements, dropped } = await curateInWorkers(context.predictor.pool, usable);
  const curation = { measurements, dropped: [...outOfRange, ...dropped] };
  const plain = await scoreCurated(data, curation, SCORERS[method], options, context);
  if (!corrector) return plain;
  const corrected = await scoreCurated(
    data,
    curation,
    networkScorer(corrector.leavingEachOut()),
    options,
    context,
  );
  return { ...corrected, uncorrected: plain };
}

async function scoreCurated(
  data: EvaluationData,
  { measurements, dropped }: Curation<NumberedMeasurement, MeasuredParent>,
  scorer: Scorer,
  { method = Method.GNN, matching, seed = DEFAULT_SEED }: EvaluationOptions,
  context: Predicting,
): Promise<Evaluation> {
  const hasSteps = measurements.some(({ fromCharge }) => fromCharge !== undefined);
  if (matching === Matching.CHARGE_STEP && measurements.length > 0 && !hasSteps) {
    throw new RequestError(
      "BAD_USER_INPUT",
      "Matching by charge step needs fromCharge, and no measurement has it.",
    );
  }

  const experiments = byMolecule(measurements).map((own) =>
    groups(own, ({ rows }) => conditionsKey(rows[0])).map(([, measured]) => measured),
  );
  const subjects = experiments.flat().map(([{ parent, rows }]) => {
    return { ...parent, temperature: rows[0].temperature, ionicStrength: rows[0].ionicStrength };
  });
  const answers = await scorer.predict(subjects, context);
  const answerTo = new Map(experiments.flat().map((measured, position) => [measured, answers[position]]));
  const { unreadable = [], blank = [], unused = [], ignoredColumns = [], sampledFrom } = data;
  const leftOut = [...unreadable, ...blank, ...unused];
  const excluded = [...leftOut, ...dropped.map(({ row, reason, message }) => exclude(row, reason, message))];
  const molecules = experiments.flatMap((own): MoleculeRow[] => {
    const answered = own.flatMap((measured) => {
      const answer = answerTo.get(measured)!;
      if (!(answer instanceof Error)) return [valueRows(measured, answer, matching)];
      for (const row of measured.flatMap(({ rows }) => rows)) {
        excluded.push(exclude(row, "NO_PREDICTION", answer.message));
      }
      return [];
    });
    if (answered.length === 0) return [];
    const { inchiKey, smiles } = own[0][0].parent;
    const name =
      own
        .flat()
        .flatMap(({ rows }) => rows)
        .find((row) => row.name)?.name ?? "";
    const values = withOneSurplus(answered);
    return [{ name, inchiKey, smiles, wasTrainedOn: scorer.wasTrainedOn(inchiKey), values }];
  });
  excluded.sort((a, b) => a.position - b.position);

  const submitted = data.measurements.length + leftOut.length;
  const values = molecules.flatMap((molecule) => molecule.values);
  const counted = (status: RowStatus): number => values.filter((row) => row.status === status).length;
  if (counted(RowStatus.MATCHED) === 0) throw nothingToScore(submitted, excluded);
  const failures = excluded.filter((row) => !isOutlier(row));
  return {
    method,
    matching: matching ?? (hasSteps ? Matching.CHARGE_STEP : Matching.ORDER_PRESERVING),
    submitted,
    ...(await summarise(molecules, seed)),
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

export function evaluationSvg({ molecules, method, count, rmse, unmatched }: Evaluation): string {
  const points = molecules.flatMap((molecule) =>
    matchedRows(molecule).map(({ measured, predicted }) => ({
      measured,
      predicted,
      label: `${molecule.name || molecule.smiles}: measured ${measured.toFixed(2)}, predicted ${predicted.toFixed(2)}`,
    })),
  );
  return plotSvg(points, `${method}: RMSE ${rmse.toFixed(2)} on ${count} values, ${unmatched} unmatched`);
}

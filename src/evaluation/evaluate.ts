import type { Corrector } from "../correction/corrector.js";
import { byMolecule, type Curation } from "../measurements/curate.js";
import type { DropReason } from "../measurements/measurement.js";
import { curateInWorkers, type MeasuredParent } from "../measurements/curate-in-workers.js";
import { RequestError } from "../errors.js";
import { Matching } from "./matching.js";
import { Method } from "./method.js";
import { plotSvg } from "./plot.js";
import { type MoleculeRow, type NumberedMeasurement, RowStatus, valueRows } from "./rows.js";
import { networkScorer, type Predicting, type Scorer, SCORERS } from "./scorers.js";
import { matchedRows, summarise, type Summary } from "./summarise.js";

/** An input row that could not be scored. */
export interface Exclusion {
  position: number;
  name: string;
  reason: DropReason | "NO_PREDICTION";
  message: string;
}

export interface EvaluationData {
  measurements: NumberedMeasurement[];
  /** Rows of a file that gave no measurement. */
  unreadable?: Exclusion[];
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
  const curation = await curateInWorkers(context.predictor.pool, data.measurements);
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

  const groups = byMolecule(measurements);
  const answers = await scorer.predict(
    groups.map(([{ parent }]) => parent),
    context,
  );
  const excluded = [
    ...(data.unreadable ?? []),
    ...dropped.map(({ row, reason, message }) => exclude(row, reason, message)),
  ];
  const molecules = groups.flatMap((measured, index): MoleculeRow[] => {
    const answer = answers[index];
    const rows = measured.flatMap((each) => each.rows);
    if (answer instanceof Error) {
      for (const row of rows) excluded.push(exclude(row, "NO_PREDICTION", answer.message));
      return [];
    }
    const { inchiKey, smiles } = measured[0].parent;
    const name = rows.find((row) => row.name)?.name ?? "";
    return [
      {
        name,
        inchiKey,
        smiles,
        wasTrainedOn: scorer.wasTrainedOn(inchiKey),
        values: valueRows(measured, answer, matching),
      },
    ];
  });
  excluded.sort((a, b) => a.position - b.position);

  const submitted = data.measurements.length + (data.unreadable?.length ?? 0);
  const values = molecules.flatMap((molecule) => molecule.values);
  const counted = (status: RowStatus): number => values.filter((row) => row.status === status).length;
  if (counted(RowStatus.MATCHED) === 0) throw nothingToScore(submitted, excluded);
  const failures = excluded.filter(({ reason }) => reason !== "OUTLIER");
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
    outliers: excluded.filter(({ reason }) => reason === "OUTLIER"),
    molecules,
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

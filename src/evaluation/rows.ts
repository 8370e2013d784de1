import type {
  CuratedMeasurement,
  Measurement,
  ParentIdentity,
  StatedConditions,
} from "../measurements/measurement.js";
import type { MeasuredParent } from "../measurements/curate-in-workers.js";
import type { PartitionMeasurement } from "../measurements/partition.js";
import { Matching, matchFirst, matchMolecule, type Pair } from "./matching.js";
import type { PredictedPKa, PredictedStep } from "./scorers.js";

export interface NumberedMeasurement extends Measurement {
  /** Its line in a file, or else its position in the list, counting from 0. */
  position: number;
}

export interface NumberedPartition extends PartitionMeasurement {
  position: number;
}

export type Measured = CuratedMeasurement<NumberedMeasurement, MeasuredParent>;

export enum RowStatus {
  MATCHED = "MATCHED",
  UNMATCHED = "UNMATCHED",
  SURPLUS = "SURPLUS",
}

/** A measured value, a predicted value, or one of each. */
export interface ValueRow extends Omit<PredictedStep, "pKa">, StatedConditions {
  status: RowStatus;
  measured?: number;
  /** Of a logD. */
  pH?: number | null;
  predicted?: number;
  /** Predicted minus measured. */
  error?: number;
  matchedBy?: Matching;
  /** Of the input rows whose mean is `measured`. */
  positions: number[];
}

export interface MoleculeRow extends ParentIdentity {
  name: string;
  wasTrainedOn: boolean;
  values: ValueRow[];
}

/** Where a titration would have found a value, so that predicting one that was not reported is suspect. */
const SURPLUS_RANGE = { min: 2, max: 12 };

function pairUp(
  measured: Measured[],
  answer: Exclude<PredictedPKa, Error>,
  matching?: Matching,
): Pair<Measured, PredictedStep>[] {
  if (typeof answer !== "number") return matchMolecule(measured, answer, matching);
  if (matching === Matching.FIRST) return matchFirst(measured, [{ pKa: answer }]);
  return measured.map((each) => {
    const usual = each.fromCharge === undefined ? Matching.ORDER_PRESERVING : Matching.CHARGE_STEP;
    return { measured: each, predicted: { pKa: answer }, matchedBy: matching ?? usual };
  });
}

function kindOfStep({ fromCharge, parent }: Measured): PredictedStep["kind"] {
  if (fromCharge === undefined) return undefined;
  return fromCharge > parent.neutralCharge ? "base" : "acid";
}

/** Each of a molecule's measurements with its partner, if any; then the predictions left over. */
export function valueRows(
  measured: Measured[],
  answer: Exclude<PredictedPKa, Error>,
  matching?: Matching,
): ValueRow[] {
  const pairs = pairUp(measured, answer, matching);
  const rows = measured.map((each): ValueRow => {
    const row = {
      measured: each.pKa,
      temperature: each.rows[0].temperature ?? undefined,
      ionicStrength: each.rows[0].ionicStrength ?? undefined,
      fromCharge: each.fromCharge,
      kind: each.kind ?? kindOfStep(each),
      positions: each.rows.map(({ position }) => position).sort((a, b) => a - b),
    };
    const pair = pairs.find((candidate) => candidate.measured === each);
    if (!pair) return { ...row, status: RowStatus.UNMATCHED };
    const { pKa, ...details } = pair.predicted;
    return {
      ...row,
      ...details,
      status: RowStatus.MATCHED,
      predicted: pKa,
      error: pKa - each.pKa,
      matchedBy: pair.matchedBy,
    };
  });
  const surplus = (typeof answer === "number" ? [] : answer)
    .filter((step) => step.pKa >= SURPLUS_RANGE.min && step.pKa <= SURPLUS_RANGE.max)
    .filter((step) => !pairs.some(({ predicted }) => predicted === step))
    .map(({ pKa, ...details }): ValueRow => ({
      ...details,
      status: RowStatus.SURPLUS,
      predicted: pKa,
      positions: [],
    }));
  return [...rows, ...surplus];
}

/** Joins a molecule's rows at several conditions. A step is surplus once, and only if none of them measured it. */
export function withOneSurplus(byConditions: readonly ValueRow[][]): ValueRow[] {
  const measured = byConditions.flat().filter(({ status }) => status !== RowStatus.SURPLUS);
  const isTaken = ({ fromCharge }: ValueRow) =>
    byConditions
      .slice(1)
      .some((rows) => rows.some((row) => row.status === RowStatus.MATCHED && row.fromCharge === fromCharge));
  return [...measured, ...byConditions[0].filter((row) => row.status === RowStatus.SURPLUS && !isTaken(row))];
}

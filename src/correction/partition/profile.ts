/** What the model makes of one measured logD or logP. */
import type { Rejection } from "../../measurements/identify.js";
import type { ParentIdentity } from "../../measurements/measurement.js";
import type { PartitionMeasurement } from "../../measurements/partition.js";
import { outlineOf } from "../../ml/similarity/likeness.js";
import { packIntegers } from "../../ml/similarity/packed-integers.js";
import { attempt, type Task } from "../../workers/task.js";
import { predictRows } from "../predict-rows.js";
import { NO_LOG_P, predictedAt, whyBadPartition } from "./readings.js";

export interface PartitionProfile {
  readonly parent: ParentIdentity;
  readonly outline: string;
  /** At the measurement's pH and conditions. */
  readonly raw: number;
  readonly uncertainty: number;
}

export const profilePartition: Task<PartitionMeasurement, PartitionProfile | Rejection> = async (rows) =>
  (await predictRows(rows)).map((result, position) =>
    attempt(() => {
      if (result instanceof Error) return result;
      const [row, { prediction }, { parent }] = [rows[position], result, result.standard];
      if (prediction instanceof Error) return prediction;
      const rejection = whyBadPartition(row);
      if (rejection) return rejection;
      const predicted = predictedAt(prediction.at(row), row.pH);
      if (!predicted) return NO_LOG_P;
      return {
        parent: { inchiKey: parent.inchiKey, smiles: parent.smiles },
        outline: packIntegers(outlineOf(parent)),
        raw: predicted.value,
        uncertainty: predicted.uncertainty,
      };
    }),
  );

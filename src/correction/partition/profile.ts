/** What the model makes of one measured logD or logP. */
import { standardising } from "../../chem/parent/standardise.js";
import { unlessFailed } from "../../errors.js";
import type { Rejection } from "../../measurements/identify.js";
import type { ParentIdentity } from "../../measurements/measurement.js";
import type { PartitionMeasurement } from "../../measurements/partition.js";
import { outlineOf } from "../../ml/similarity/likeness.js";
import { packIntegers } from "../../ml/similarity/packed-integers.js";
import { fromPayload } from "../../prediction/record/payload.js";
import { payloadsOf } from "../../prediction/tasks/predict.js";
import { Prediction } from "../../prediction/views/prediction.js";
import { attempt, inStep, type Task } from "../../workers/task.js";
import { NO_LOG_P, predictedAt, whyBadPartition } from "./readings.js";

export interface PartitionProfile {
  readonly parent: ParentIdentity;
  readonly outline: string;
  /** At the measurement's pH and conditions. */
  readonly raw: number;
  readonly uncertainty: number;
}

/** Passes no cache, so that deleting a library leaves no trace of its structures. */
export const profilePartition: Task<PartitionMeasurement, PartitionProfile | Rejection> = (rows) =>
  unlessFailed(
    inStep(rows.map(({ structure }) => standardising(structure, "parent"))).map((standard, position) =>
      standard instanceof Error ? standard : { row: rows[position], parent: standard.parent },
    ),
    async (usable) =>
      (await payloadsOf(usable.map(({ parent }) => parent))).map((payload, position) => {
        if (payload instanceof Error) return payload;
        const { row, parent } = usable[position];
        return attempt((): PartitionProfile | Rejection => {
          const rejection = whyBadPartition(row);
          if (rejection) return rejection;
          const predicted = predictedAt(new Prediction(fromPayload(payload)).at(row), row.pH);
          if (!predicted) return NO_LOG_P;
          return {
            parent: { inchiKey: parent.inchiKey, smiles: parent.smiles },
            outline: packIntegers(outlineOf(parent)),
            raw: predicted.value,
            uncertainty: predicted.uncertainty,
          };
        });
      }),
  );

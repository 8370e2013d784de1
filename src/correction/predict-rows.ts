import { type Standardised, standardising } from "../chem/parent/standardise.js";
import { unlessFailed } from "../errors.js";
import { fromPayload } from "../prediction/record/payload.js";
import { payloadsOf } from "../prediction/tasks/predict.js";
import { Prediction } from "../prediction/views/prediction.js";
import { inStep } from "../workers/task.js";

export interface PredictedRow {
  readonly standard: Standardised;
  readonly prediction: Prediction | Error;
}

/**
 * Predicts each structure once, however many rows it has. An error in place of a row is a structure that cannot be
 * read. Passes no cache, so that deleting a library leaves no trace of its structures.
 */
export async function predictRows(rows: readonly { structure: string }[]): Promise<(PredictedRow | Error)[]> {
  const structures = [...new Set(rows.map(({ structure }) => structure))];
  const standards = inStep(structures.map((structure) => standardising(structure, "parent")));
  const results = await unlessFailed(standards, async (usable) =>
    (await payloadsOf(usable.map(({ parent }) => parent))).map((payload, position) => ({
      standard: usable[position],
      prediction: payload instanceof Error ? payload : new Prediction(fromPayload(payload)),
    })),
  );
  return rows.map(({ structure }) => results[structures.indexOf(structure)]);
}

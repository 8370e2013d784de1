/** Scores logD or logP. A value needs no pairing, since it says at which pH it was measured. */
import { groups, mean } from "d3-array";
import { NO_LOG_P, predictedAt, repeatKey, whyBadPartition } from "../correction/partition/readings.js";
import type { Corrector } from "../correction/corrector.js";
import { inChunks } from "../measurements/curate-in-workers.js";
import { outlierTest } from "../measurements/curate.js";
import type { ParentIdentity } from "../measurements/measurement.js";
import { partitionTrainingSet } from "../ml/training-set.js";
import { exclude, type Exclusion, type ScoredRows } from "./exclusions.js";
import { type NumberedPartition, RowStatus, type ValueRow } from "./rows.js";
import { predictAt, type Predicting } from "./scorers.js";

interface Answered extends ParentIdentity {
  readonly row: NumberedPartition;
  readonly value: number;
  readonly uncertainty: number;
}

/** The mean of some repeats beside its prediction. Adds the outliers among them to `excluded`. */
function compare(repeats: readonly Answered[], excluded: Exclusion[]): ValueRow[] {
  const whyOutlier = outlierTest(repeats.map(({ row }) => row.value));
  const kept = repeats.filter(({ row }) => {
    const message = whyOutlier(row.value);
    if (message) excluded.push(exclude(row, "OUTLIER", message));
    return !message;
  });
  if (kept.length === 0) return [];
  const [{ row, value: predicted, uncertainty }] = kept;
  const measured = mean(kept, (each) => each.row.value)!;
  const { pH, temperature, ionicStrength } = row;
  const positions = kept.map((each) => each.row.position);
  const pair = { measured, predicted, error: predicted - measured, uncertainty };
  return [{ status: RowStatus.MATCHED, ...pair, pH, temperature, ionicStrength, positions }];
}

export async function scorePartitions(
  rows: readonly NumberedPartition[],
  context: Predicting,
  corrector?: Corrector,
): Promise<ScoredRows> {
  const excluded: Exclusion[] = [];
  const usable = rows.filter((row) => {
    const rejection = whyBadPartition(row);
    if (rejection) excluded.push(exclude(row, rejection.reason, rejection.message));
    return !rejection;
  });
  const answered = await inChunks(usable, async (chunk) =>
    (await predictAt(chunk, context, corrector)).flatMap((molecule, position): Answered[] => {
      const row = chunk[position];
      const predicted = molecule instanceof Error ? undefined : predictedAt(molecule, row.pH);
      if (predicted && !(molecule instanceof Error)) {
        return [{ row, smiles: molecule.smiles, inchiKey: molecule.inchiKey, ...predicted }];
      }
      excluded.push(exclude(row, "NO_PREDICTION", (molecule instanceof Error ? molecule : NO_LOG_P).message));
      return [];
    }),
  );
  const molecules = groups(answered, ({ smiles }) => smiles).flatMap(([smiles, own]) => {
    const values = groups(own, ({ row }) => repeatKey(row)).flatMap(([, repeats]) =>
      compare(repeats, excluded),
    );
    const [{ inchiKey }] = own;
    const name = own.find(({ row }) => row.name)?.row.name ?? "";
    return values.length === 0
      ? []
      : { name, smiles, inchiKey, wasTrainedOn: partitionTrainingSet.has(inchiKey), values };
  });
  return { molecules, excluded };
}

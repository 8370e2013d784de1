/** Scores pKa values, which must first be paired with predicted steps. */
import { groups } from "d3-array";
import { whyBadConditions } from "../correction/stated-conditions.js";
import { byMolecule, type Curation } from "../measurements/curate.js";
import { curateInWorkers, type MeasuredParent } from "../measurements/curate-in-workers.js";
import { conditionsKey } from "../measurements/measurement.js";
import { exclude, type ScoredRows } from "./exclusions.js";
import type { Matching } from "./matching.js";
import { type MoleculeRow, type NumberedMeasurement, valueRows, withOneSurplus } from "./rows.js";
import type { Predicting, Scorer } from "./scorers.js";

type CuratedRows = Curation<NumberedMeasurement, MeasuredParent>;

export async function curatePKas(
  rows: readonly NumberedMeasurement[],
  context: Predicting,
): Promise<CuratedRows> {
  const outOfRange = rows.flatMap((row) => {
    const rejection = whyBadConditions(row);
    return rejection ? [{ row, ...rejection }] : [];
  });
  const usable = rows.filter((row) => !whyBadConditions(row));
  const { measurements, dropped } = await curateInWorkers(context.predictor.pool, usable);
  return { measurements, dropped: [...outOfRange, ...dropped] };
}

export async function scorePKas(
  { measurements, dropped }: CuratedRows,
  scorer: Scorer,
  context: Predicting,
  matching?: Matching,
): Promise<ScoredRows> {
  const experiments = byMolecule(measurements).map((own) =>
    groups(own, ({ rows }) => conditionsKey(rows[0])).map(([, measured]) => measured),
  );
  const subjects = experiments.flat().map(([{ parent, rows }]) => {
    return { ...parent, temperature: rows[0].temperature, ionicStrength: rows[0].ionicStrength };
  });
  const answers = await scorer.predict(subjects, context);
  const answerTo = new Map(experiments.flat().map((measured, position) => [measured, answers[position]]));
  const excluded = dropped.map(({ row, reason, message }) => exclude(row, reason, message));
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
  return { molecules, excluded };
}

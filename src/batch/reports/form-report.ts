import { isMolblock, readMolfile } from "../../chem/molfile/molfile.js";
import { type MoleculeError, unlessFailed } from "../../errors.js";
import type { Conditions } from "../../prediction/conditions.js";
import { checkBetween, checkFraction } from "../../prediction/limits.js";
import type { Predictor } from "../../prediction/predictor.js";
import { penaltyOf, type Population } from "../../prediction/views/populations.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import { shareUncertainty } from "../../prediction/views/share-uncertainty.js";
import type { FormValues, ProtonatedForm } from "../results.js";
import { favourDrawn, type FormChoices, likelyForms, WINDOW_RANGE, withRivals } from "./form-choice.js";
import { type ConditionOptions, conditionsToReport } from "./report-conditions.js";
import {
  compoundOf,
  fixed,
  MEDIUM_COLUMNS,
  mediumCells,
  NOTE_COLUMNS,
  noteCells,
  type Report,
  significant,
} from "./report.js";

interface FormOptions extends FormChoices, Conditions {
  readonly molblocks?: boolean;
}

/** One row for each protonated form, which takes the place of the structure that was sent. */
export function formReport(
  given: FormChoices & ConditionOptions & { molblocks?: boolean; library?: string } = {},
): Report<FormValues> {
  const { minFraction, window, keepTautomer, addHydrogens, amineIsomers = window !== undefined } = given;
  const conditions = conditionsToReport(given);
  checkFraction(minFraction ?? 0);
  checkBetween("window", window ?? 0, WINDOW_RANGE);
  const molblocks = given.molblocks === true || addHydrogens;
  const choices = { minFraction, window, keepTautomer, addHydrogens, amineIsomers, molblocks };
  return {
    columns: [
      "population",
      "charge",
      "penalty",
      "pH",
      ...NOTE_COLUMNS,
      "population_uncertainty",
      "form_number",
      ...MEDIUM_COLUMNS,
      ...(given.library === undefined ? [] : ["library"]),
    ],
    otherColumns: ["library"],
    replacesStructure: true,
    addsHydrogens: addHydrogens,
    // The several forms of a record without a name are titled by its key.
    isUnkeyed: conditions.length === 1 && (minFraction ?? window) === undefined && !amineIsomers,
    async describe(predictions, predictor) {
      const molecules = predictions.map((prediction) => prediction.at(conditions[0]));
      const analysed = await predictor.analyse(molecules, "bulk");
      const byPH = await Promise.all(
        conditions.map(async (each) => {
          const options = { ...choices, ...each };
          const chosen = await unlessFailed(analysed, (ready: Prediction[]) =>
            chooseForms(ready, predictor, options),
          );
          return unlessFailed(chosen, (lists: Population[][]) => drawForms(lists, predictor, options));
        }),
      );
      return molecules.map((molecule, position) => {
        const lists = byPH.map((drawn) => drawn[position]);
        const failure = lists.find((forms) => forms instanceof Error);
        return (
          failure ?? { ...compoundOf(molecule, conditions), forms: (lists as ProtonatedForm[][]).flat() }
        );
      });
    },
    rows: (values) =>
      values.forms.map(
        ({ smiles, molblock, fraction, uncertainty, charge, penalty, pH, warnings }, index) => ({
          cells: [
            String(fraction),
            String(charge),
            fixed(penalty),
            String(pH),
            ...noteCells({ ...values, warnings: [...values.warnings, ...warnings] }),
            String(uncertainty),
            String(index + 1),
            ...mediumCells(values),
            ...(given.library === undefined ? [] : [given.library]),
          ],
          smiles,
          molblock,
          titleSuffix: values.forms.length > 1 ? `_${index + 1}` : undefined,
        }),
      ),
  };
}

const isPose = ({ structure }: Prediction): boolean => isMolblock(structure) && readMolfile(structure).is3D;

async function chooseForms(
  molecules: readonly Prediction[],
  { depictions }: Predictor,
  options: FormOptions,
): Promise<(Population[] | MoleculeError)[]> {
  const lists = molecules.map((molecule) => likelyForms(molecule, options));
  const rivalsOf = new Map<Population[], Population[]>();
  lists.forEach((chosen, position) => {
    if (!options.keepTautomer && !isPose(molecules[position])) return;
    const rivals = withRivals(chosen, options);
    if (rivals.length > 1) rivalsOf.set(chosen, rivals);
  });
  const comparisons = await depictions.tautomerComparisons([...rivalsOf.values()].map(microstatesOf), "bulk");
  return lists.map((chosen) => {
    const rivals = rivalsOf.get(chosen);
    if (!rivals) return chosen;
    const own = comparisons.shift()!;
    return own instanceof Error ? own : favourDrawn(chosen, rivals, own, options);
  });
}

const microstatesOf = (forms: readonly Population[]) => forms.map(({ microstate }) => microstate);

async function drawForms(
  lists: readonly Population[][],
  { depictions }: Predictor,
  options: FormOptions,
): Promise<(ProtonatedForm[] | MoleculeError)[]> {
  const drawn = await depictions.ligands(lists.map(microstatesOf), options, "bulk");
  return drawn.map((forms, position) => {
    if (forms instanceof Error) return forms;
    return lists[position].flatMap((population, form) => {
      const uncertainty = shareUncertainty(population);
      return forms[form].map(({ smiles, molblock, share, warnings }) => ({
        smiles,
        charge: population.microstate.charge,
        fraction: significant(share * population.fraction),
        uncertainty: Number((share * uncertainty).toPrecision(2)),
        penalty: penaltyOf(population.microstate.molecule, share * population.fraction),
        pH: options.pH,
        warnings,
        ...(molblock && { molblock }),
      }));
    });
  });
}

import { isMolblock, readMolfile } from "../../chem/molfile/molfile.js";
import { type MoleculeError, unlessFailed } from "../../errors.js";
import { checkBetween, checkFraction, checkPH, DEFAULT_PH } from "../../prediction/limits.js";
import type { Predictor } from "../../prediction/predictor.js";
import { penaltyOf, type Population } from "../../prediction/views/populations.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import { shareUncertainty } from "../../prediction/views/share-uncertainty.js";
import type { FormValues, ProtonatedForm } from "../results.js";
import { favourDrawn, type FormChoices, likelyForms, WINDOW_RANGE, withRivals } from "./form-choice.js";
import { compoundOf, fixed, NOTE_COLUMNS, noteCells, type Report } from "./report.js";

export interface FormOptions extends FormChoices {
  readonly pH: number;
  readonly molblocks?: boolean;
}

/** One row for each protonated form, which takes the place of the structure that was sent. */
export function formReport({ pH = DEFAULT_PH, ...given }: Partial<FormOptions> = {}): Report<FormValues> {
  const { minFraction, window, keepTautomer, addHydrogens, amineIsomers = window !== undefined } = given;
  checkPH(pH);
  checkFraction(minFraction ?? 0);
  checkBetween("window", window ?? 0, WINDOW_RANGE);
  const molblocks = given.molblocks === true || addHydrogens;
  const options = { pH, minFraction, window, keepTautomer, addHydrogens, amineIsomers, molblocks };
  return {
    columns: [
      "population",
      "charge",
      "penalty",
      "pH",
      ...NOTE_COLUMNS,
      "population_uncertainty",
      "form_number",
    ],
    replacesStructure: true,
    async describe(molecules, predictor) {
      const chosen = await unlessFailed(await predictor.analyse(molecules, "bulk"), (ready: Prediction[]) =>
        chooseForms(ready, predictor, options),
      );
      const drawn = await unlessFailed(chosen, (lists: Population[][]) =>
        drawForms(lists, predictor, options),
      );
      return drawn.map((forms, position) =>
        forms instanceof Error ? forms : { ...compoundOf(molecules[position], pH), forms },
      );
    },
    rows: (values) =>
      values.forms.map(({ smiles, molblock, fraction, uncertainty, charge, penalty, warnings }, index) => ({
        cells: [
          String(fraction),
          String(charge),
          fixed(penalty),
          String(values.pH),
          ...noteCells({ ...values, warnings: [...values.warnings, ...warnings] }),
          String(uncertainty),
          String(index + 1),
        ],
        smiles,
        molblock,
        titleSuffix: values.forms.length > 1 ? `_${index + 1}` : undefined,
      })),
  };
}

const isPose = ({ structure }: Prediction): boolean => isMolblock(structure) && readMolfile(structure).is3D;

async function chooseForms(
  molecules: readonly Prediction[],
  { depictions }: Predictor,
  options: FormOptions,
): Promise<(Population[] | MoleculeError)[]> {
  const lists = molecules.map((molecule) => likelyForms(molecule, options.pH, options));
  const rivalsOf = new Map<Population[], Population[]>();
  lists.forEach((chosen, position) => {
    if (!options.keepTautomer && !isPose(molecules[position])) return;
    const rivals = withRivals(chosen, options.pH, options);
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
      const uncertainty = shareUncertainty(population, options.pH);
      return forms[form].map(({ smiles, molblock, share, warnings }) => ({
        smiles,
        charge: population.microstate.charge,
        fraction: Number((share * population.fraction).toPrecision(4)),
        uncertainty: Number((share * uncertainty).toPrecision(2)),
        penalty: penaltyOf(population.microstate.molecule, share * population.fraction),
        warnings,
        ...(molblock && { molblock }),
      }));
    });
  });
}

import { checkFraction, checkPH, DEFAULT_PH } from "../../prediction/limits.js";
import {
  compoundOf,
  drawnForms,
  fixed,
  type FormOptions,
  NOTE_COLUMNS,
  noteCells,
  type Report,
} from "./report.js";
import type { FormValues } from "../results.js";

/** One row for each protonated form, which takes the place of the structure that was sent. */
export function formReport({
  pH = DEFAULT_PH,
  minFraction,
  molblocks,
}: Partial<FormOptions> = {}): Report<FormValues> {
  checkPH(pH);
  checkFraction(minFraction ?? 0);
  return {
    columns: ["population", "charge", "penalty", "pH", ...NOTE_COLUMNS],
    replacesStructure: true,
    async describe(molecules, predictor) {
      const lists = await drawnForms(molecules, predictor, { pH, minFraction, molblocks });
      return lists.map((forms, position) =>
        forms instanceof Error ? forms : { ...compoundOf(molecules[position], pH), forms },
      );
    },
    rows: (values) =>
      values.forms.map(({ smiles, molblock, fraction, charge, penalty }) => ({
        cells: [String(fraction), String(charge), fixed(penalty), String(values.pH), ...noteCells(values)],
        smiles,
        molblock,
      })),
  };
}

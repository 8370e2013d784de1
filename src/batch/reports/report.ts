import { type MoleculeError, unlessFailed } from "../../errors.js";
import { DEFAULT_MIN_FRACTION } from "../../prediction/limits.js";
import { dominantForm, isSummarised, populations } from "../../prediction/views/populations.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import type { Predictor } from "../../prediction/predictor.js";
import { rounded } from "../../rounded.js";
import type { Compound, Form } from "../results.js";

/** Keeps results apart from a file's own columns, which are often called pKa, charge or error. */
export const RESULT_PREFIX = "protomer_";

/** One line of a table, or one record of an SDF. */
export interface OutputRow {
  /** Parallel to the report's columns. */
  readonly cells: readonly string[];
  readonly smiles?: string;
  readonly molblock?: string;
  /** Sets its title apart from those of its record's other rows. */
  readonly titleSuffix?: string;
}

/** What to work out for each molecule, and how to lay that out. */
export interface Report<Values> {
  /** Without the prefix. */
  readonly columns: readonly string[];
  /** True if a row's structure takes the place of the input's. */
  readonly replacesStructure: boolean;
  describe(molecules: readonly Prediction[], predictor: Predictor): Promise<(Values | MoleculeError)[]>;
  rows(values: Values): OutputRow[];
}

export interface FormOptions {
  readonly pH: number;
  /** Without it, only the dominant form. */
  readonly minFraction?: number;
  readonly molblocks?: boolean;
}

/** Each molecule's forms, drawn. The dominant one is there however small its fraction. */
export async function drawnForms(
  molecules: readonly Prediction[],
  predictor: Predictor,
  { pH, minFraction, molblocks }: FormOptions,
): Promise<(Form[] | MoleculeError)[]> {
  const isStored = ({ hasSummary }: Prediction) =>
    hasSummary && isSummarised(pH, minFraction ?? DEFAULT_MIN_FRACTION);
  const searched = molecules.filter((molecule) => !isStored(molecule) || molecule.mainForms.length === 0);
  const analysed = new Map(
    (await predictor.analyse(searched, "bulk")).map((result, position) => [searched[position], result]),
  );

  return unlessFailed(
    molecules.map((molecule) => analysed.get(molecule) ?? molecule),
    async (ready: Prediction[]) => {
      const lists = ready.map((molecule) => {
        const above = minFraction === undefined ? [] : populations(molecule, pH, minFraction);
        return above.length > 0 ? above : [dominantForm(molecule, pH)];
      });
      const microstates = lists.flat().map(({ microstate }) => microstate);
      const [allSmiles, allMolblocks] = await Promise.all([
        predictor.depictions.sentSmiles(microstates, "bulk"),
        predictor.depictions.molblocks(molblocks ? microstates : [], "bulk"),
      ]);
      return lists.map((list) => {
        const [smiles, drawn] = [allSmiles, allMolblocks].map((texts) => texts.splice(0, list.length));
        return (
          [...smiles, ...drawn].find((text) => text instanceof Error) ??
          list.map(({ microstate, fraction, penalty }, form) => ({
            smiles: smiles[form] as string,
            charge: microstate.charge,
            fraction: Number(fraction.toPrecision(4)),
            penalty,
            ...(molblocks && { molblock: drawn[form] as string }),
          }))
        );
      });
    },
  );
}

export function compoundOf({ inchiKey, smiles, removed, warnings }: Prediction, pH: number): Compound {
  return { inchiKey, smiles, removed, warnings, pH };
}

export const LIST_SEPARATOR = "; ";

/** Never "-0.00". */
export const fixed = (value: number | null | undefined, decimals = 2): string =>
  value == null ? "" : rounded(value, decimals).toFixed(decimals);

export const NOTE_COLUMNS = ["removed", "warnings"];

export function noteCells({ removed, warnings }: Compound): string[] {
  return [
    removed.map(({ name, count }) => (count > 1 ? `${name} (${count})` : name)).join(LIST_SEPARATOR),
    warnings.map(({ message }) => message).join(" "),
  ];
}

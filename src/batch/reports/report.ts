import type { MoleculeError } from "../../errors.js";
import type { Field } from "../../formats/record.js";
import { type Conditions, type Medium, STANDARD_MEDIUM } from "../../prediction/conditions.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import { warningsAt } from "../../prediction/views/warnings.js";
import type { Predictor } from "../../prediction/predictor.js";
import { rounded } from "../../rounded.js";
import type { Compound } from "../results.js";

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
  /** Those that it writes with other options, less any pH in their names. */
  readonly otherColumns: readonly string[];
  /** True if a row's structure takes the place of the input's. */
  readonly replacesStructure: boolean;
  /** True if its rows need a format with coordinates. */
  readonly addsHydrogens?: boolean;
  /** True if no row shows an InChIKey, in a cell or as its title. */
  readonly isUnkeyed?: boolean;
  /** A column of the input that it needs. */
  readonly reads?: string;
  /** `fields` are those of each molecule's record. */
  describe(
    molecules: readonly Prediction[],
    predictor: Predictor,
    fields: readonly (readonly Field[])[],
  ): Promise<(Values | MoleculeError)[]>;
  rows(values: Values): OutputRow[];
}

export function compoundOf(molecule: Prediction, conditions: readonly Conditions[]): Compound {
  const { inchiKey, smiles, removed, appliedCorrection } = molecule;
  return {
    inchiKey,
    smiles,
    removed,
    warnings: warningsAt(molecule, conditions),
    ...conditions[0],
    ...(appliedCorrection && { library: appliedCorrection.library }),
  };
}

/** Four digits tell 99.9% from 99.99%, and keep the size of a trace. */
export const significant = (fraction: number): number => Number(fraction.toPrecision(4));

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

export const MEDIUM_COLUMNS = ["temperature", "ionic_strength"];

/** The stored results of a job from before there was a choice have neither. */
export function mediumCells({ temperature, ionicStrength }: Partial<Medium>): string[] {
  return [temperature ?? STANDARD_MEDIUM.temperature, ionicStrength ?? STANDARD_MEDIUM.ionicStrength].map(
    String,
  );
}

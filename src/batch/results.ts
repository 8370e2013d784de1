import { type Field, FILE_FORMATS } from "../formats/record.js";
import type { Conditions } from "../prediction/conditions.js";
import type { FitName } from "../prediction/views/applied-correction.js";
import type { IonClass } from "../prediction/views/ionisation.js";
import type { PartitionEstimate } from "../prediction/views/lipophilicity.js";

export type { Conditions, IonClass, PartitionEstimate };

export const OUTPUT_FORMATS = [...FILE_FORMATS, "jsonl"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Why one record has no result. `code` is as in the GraphQL API, UNREADABLE_RECORD or UNWRITABLE_RECORD. */
export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** With the conditions of its values. Of several pH values, `pH` is the first. */
export interface Compound extends Conditions {
  /** Of the desalted, neutralised parent. */
  readonly inchiKey: string;
  readonly smiles: string;
  /** The counter-ions and solvents that were taken off. */
  readonly removed: readonly { readonly name: string; readonly smiles: string; readonly count: number }[];
  readonly warnings: readonly { readonly code: string; readonly message: string }[];
  /** The one that corrected its values, if any did. */
  readonly library?: string;
}

/** A macro-pKa: the step between two net charges. */
export interface PKa {
  readonly value: number;
  /** One standard deviation. */
  readonly uncertainty: number;
  readonly kind: "acid" | "base";
  /** The atom that gives most of the proton. Counts from 0 in the structure as it was sent. */
  readonly atomIndex: number;
  readonly group: string;
  readonly fromCharge: number;
  readonly toCharge: number;
  /** True when no microstate holds 90% of one of the two charges. */
  readonly isComplex: boolean;
  /** With a library: the value without it, and what the correction rests on. */
  readonly raw?: number;
  readonly fit?: FitName;
}

export interface Form {
  readonly smiles: string;
  readonly charge: number;
  readonly fraction: number;
  /** −RT·ln(fraction), in kcal/mol. */
  readonly penalty: number;
  /** If asked for: in the atom order and coordinates that were sent. */
  readonly molblock?: string;
}

export interface ProtonatedForm extends Form {
  readonly pH: number;
  /** Of `fraction`: half the range that one standard deviation either way gives. */
  readonly uncertainty: number;
  /** Those that concern this form alone, such as a pose that needs minimising. */
  readonly warnings: Compound["warnings"];
}

/** What depends on the pH. */
export interface PHValues {
  readonly pH: number;
  readonly netCharge: number;
  readonly dominantForm: Form;
  /** The share with no ionised site. */
  readonly fractionUncharged: number;
  /** The share with ionised sites and a net charge of 0. */
  readonly fractionZwitterion: number;
  /** After whichever has the largest share: anions, cations, zwitterions or uncharged forms. */
  readonly ionClass: IonClass;
  /** Between octanol and water, over all forms. */
  readonly logD: PartitionEstimate;
  /** With a library: the value without it. */
  readonly rawLogD?: number;
  /** If a solubility was given: in log10 mol/L, and whether that is only the ceiling of a salt. */
  readonly solubility?: { readonly value: number; readonly isAtCeiling: boolean };
}

export interface PKaValues extends Compound, PHValues {
  /** Those from 0 to 14, ascending. */
  readonly pKas: readonly PKa[];
  readonly isoelectricPoint: number | null;
  /** Of the uncharged forms. Null for a permanent ion. */
  readonly logP: PartitionEstimate | null;
  /** With a library: what its logD and logP values could say about this molecule. */
  readonly logDFit?: PKa["fit"];
  /** If several pH values were given: the values at each. Those beside this field are the first one's. */
  readonly byPH?: readonly PHValues[];
  /** If asked for, and the structure was SMILES: that structure, laid out in 2D. */
  readonly molblock?: string;
}

export interface FormValues extends Compound {
  /** For each pH in turn, largest first. Never empty. */
  readonly forms: readonly ProtonatedForm[];
}

export type Result<Values> = (Values & { readonly error?: undefined }) | { readonly error: Failure };

/** A file's record with its result. Plain JSON. */
export type RecordResult<Values> = Result<Values> & {
  /** Where the record starts, counting from 1. */
  readonly line: number;
  readonly name: string;
  /** Its columns or tags as [name, text], in the file's order. */
  readonly fields: readonly Field[];
  /** Absent if the record could not be read. */
  readonly structure?: string;
  /** What stood in its place then, in an SDF or MOL2 file. */
  readonly text?: string;
};

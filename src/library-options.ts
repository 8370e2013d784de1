import type { FormChoices } from "./batch/reports/form-choice.js";
import type { ConditionOptions } from "./batch/reports/report-conditions.js";
import type { SolubilityOptions } from "./batch/reports/solubility-column.js";
import { OUTPUT_FORMATS, type OutputFormat, type RecordResult } from "./batch/results.js";
import type { ReadOptions } from "./formats/read-records.js";
import { FILE_FORMATS } from "./formats/record.js";

export interface OpenOptions {
  /** `file:PATH` or `postgresql://…`. By default DATABASE_URL, or else a file in your data folder. */
  readonly databaseUrl?: string;
  /** The most processes to use. By default one for the first few thousand molecules, then one for each core up to 8. */
  readonly workers?: number;
}

interface SharedOptions extends ConditionOptions {
  /** The name of a library of measurements to correct the values by. */
  readonly library?: string;
}

export interface PredictOptions extends SharedOptions, SolubilityOptions {}

export interface ProtonateOptions extends SharedOptions, FormChoices {
  /** Gives each form a molblock, in the atom order and coordinates that were sent. */
  readonly molblocks?: boolean;
}

export interface WriteOptions extends ReadOptions {
  /** By default the output's extension decides. */
  readonly outputFormat?: OutputFormat;
  /** A file for the records that fail, as they were sent. */
  readonly failedOutput?: string;
  /** Told of each record that has no result. */
  readonly onFailure?: (failure: RecordResult<never>) => void;
}

/** What each option must be: the name of its type, or its choices. The compiler keeps these complete. */
type Rules<Options> = Record<keyof Options, string | readonly string[]>;

export const OPEN: Rules<OpenOptions> = { databaseUrl: "string", workers: "number" };
const SHARED: Rules<SharedOptions> = {
  pH: "number or array",
  temperature: "number",
  ionicStrength: "number",
  library: "string",
};
export const PREDICT: Rules<PredictOptions> = {
  ...SHARED,
  solubility: "number or string",
  solubilityPH: "number",
};
export const PROTONATE: Rules<ProtonateOptions> = {
  ...SHARED,
  minFraction: "number",
  window: "number",
  amineIsomers: "boolean",
  keepTautomer: "boolean",
  addHydrogens: "boolean",
  molblocks: "boolean",
};
export const READ: Rules<ReadOptions> = {
  format: FILE_FORMATS,
  fileName: "string",
  structureColumn: "string",
  nameColumn: "string",
  sheet: "string",
  encoding: "string",
};
export const WRITE: Rules<WriteOptions> = {
  ...READ,
  outputFormat: OUTPUT_FORMATS,
  failedOutput: "string",
  onFailure: "function",
};

/** Plain JavaScript has no compiler to say that `ph` is not `pH`, and would get the values for 7.4. */
export function checkOptions(options: unknown, ...groups: Rules<Record<string, unknown>>[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`Expected an object of options, but got ${String(options)}.`);
  }
  const rules = new Map(groups.flatMap((group) => Object.entries(group)));
  for (const [name, value] of Object.entries(options) as [string, unknown][]) {
    const rule = rules.get(name);
    if (!rule) throw new TypeError(`There is no option "${name}". Expected ${[...rules.keys()].join(", ")}.`);
    const [fits, expected] =
      typeof rule === "string"
        ? [rule.split(" or ").includes(Array.isArray(value) ? "array" : typeof value), `of type ${rule}`]
        : [rule.includes(value as string), `one of ${rule.join(", ")}`];
    if (!fits && value !== undefined) throw new TypeError(`The option "${name}" must be ${expected}.`);
  }
}

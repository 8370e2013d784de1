import { type Command, Option } from "commander";
import type { ConditionOptions } from "../batch/reports/report-conditions.js";
import { DEFAULT_PH } from "../prediction/limits.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../batch/results.js";
import { addReadOptions, type ReadFlags } from "./file-options.js";
import { parseNumber, wholeNumber } from "./parse-arguments.js";

export interface FileCommandOptions extends ReadFlags {
  /** Empty for the default. */
  ph: number[];
  temperature?: number;
  ionicStrength?: number;
  library?: string;
  output?: string;
  failed?: string;
  format?: OutputFormat;
  workers?: number;
  cache: boolean;
}

export function conditionOptions({ ph, temperature, ionicStrength }: FileCommandOptions): ConditionOptions {
  return { pH: ph.length > 0 ? ph : undefined, temperature, ionicStrength };
}

/** The arguments and flags that `predict` and `protonate` share. */
export function addFileOptions(command: Command, defaultFormat: string): Command {
  return addReadOptions(
    command
      .argument(
        "<input...>",
        "a .smi, CSV, TSV, .xlsx, SDF or MOL2 file, gzipped or not; - for standard input; or SMILES",
      )
      .addOption(
        new Option("--ph <number>", "the pH of the forms and charges, from -2 to 16; repeat it for several")
          .argParser((text, earlier: number[]) => [...earlier, parseNumber(text)])
          .default([], String(DEFAULT_PH)),
      )
      .option("--temperature <celsius>", "from 0 to 60 (default: 25)", parseNumber)
      .option("--ionic-strength <molar>", "in mol/L, from 0 to 0.5 (default: 0)", parseNumber)
      .option("--library <name>", "correct the values by a library of your own measurements")
      .option(
        "-o, --output <file>",
        "instead of standard output; its extension sets the format, and .gz compresses",
      )
      .addOption(new Option("-f, --format <format>", `by default ${defaultFormat}`).choices(OUTPUT_FORMATS))
      .option("--failed <file>", "also write the records that fail here, as they were sent")
      .option("--no-cache", "neither read nor store predictions")
      .option(
        "--workers <number>",
        "processes to use (default: one for a small file, else one for each core, up to 8)",
        wholeNumber(1, 999),
      ),
  );
}

import { type Command, Option } from "commander";
import { DEFAULT_PH } from "../prediction/limits.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../batch/results.js";
import { addReadOptions, type ReadFlags } from "./file-options.js";
import { parseNumber, wholeNumber } from "./parse-arguments.js";

export interface FileCommandOptions extends ReadFlags {
  ph: number;
  library?: string;
  output?: string;
  format?: OutputFormat;
  workers?: number;
  cache: boolean;
}

/** The arguments and flags that `predict` and `protonate` share. */
export function addFileOptions(command: Command, defaultFormat: string): Command {
  return addReadOptions(
    command
      .argument("<input...>", "a .smi, CSV, TSV or SDF file, gzipped or not; - for standard input; or SMILES")
      .option("--ph <number>", "the pH of the forms and charges, from -2 to 16", parseNumber, DEFAULT_PH)
      .option("--library <name>", "correct the values by a library of your own measurements")
      .option(
        "-o, --output <file>",
        "instead of standard output; its extension sets the format, and .gz compresses",
      )
      .addOption(new Option("-f, --format <format>", `by default ${defaultFormat}`).choices(OUTPUT_FORMATS))
      .option("--no-cache", "neither read nor store predictions")
      .option(
        "--workers <number>",
        "processes to use (default: one for a small file, else one for each core, up to 8)",
        wholeNumber(1, 999),
      ),
  );
}

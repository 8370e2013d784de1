import type { Command } from "commander";
import { addFileOptions, conditionOptions, type FileCommandOptions } from "../file-command.js";
import { numberOrText, parseNumber } from "../parse-arguments.js";

interface PredictFlags extends FileCommandOptions {
  rowPerPka?: boolean;
  solubility?: number | string;
  solubilityPh?: number;
}

export function addPredictCommand(program: Command): void {
  const command = program
    .command("predict")
    .description("write pKa values, logP and logD, with their uncertainties")
    .option("--row-per-pka", "one row for each pKa, in place of lists in cells")
    .option(
      "--solubility <log S>",
      "in log10 mol/L, or its column; intrinsic unless it has a pH",
      numberOrText,
    )
    .option("--solubility-ph <number>", "the pH at which --solubility was measured", parseNumber);
  addFileOptions(command, "a readable table on a terminal, and otherwise CSV")
    .addHelpText(
      "after",
      `
Examples:
  protomer predict 'NCC(=O)O'
  protomer predict compounds.csv -o pka.csv
  protomer predict series.sdf.gz --library project-x -o series-pka.sdf
  protomer predict compounds.csv --ph 1.2 --ph 6.8 --temperature 37 --ionic-strength 0.15
  cat compounds.smi | protomer predict - --format jsonl

Atoms count from 0 in the structure as you gave it.`,
    )
    .action(predict);
}

async function predict(args: string[], options: PredictFlags): Promise<void> {
  const { runFile } = await import("../run-file.js");
  const { pKaReport } = await import("../../batch/reports/pka-report.js");
  const { displayPKas } = await import("../pka-display.js");
  const isRead = process.stdout.isTTY && options.output === undefined && options.format === undefined;
  if (
    options.rowPerPka &&
    (options.format === "jsonl" || /\.(nd)?jsonl?(\.gz)?$/i.test(options.output ?? ""))
  ) {
    throw new Error("--row-per-pka is for tables. In JSON each pKa is already an object of its own.");
  }
  const { rowPerPka: rowPerPKa, solubility, solubilityPh: solubilityPH, library } = options;
  await runFile(args, options, {
    report: ({ molblocks }) =>
      pKaReport({ ...conditionOptions(options), rowPerPKa, solubility, solubilityPH, library, molblocks }),
    display: isRead && !rowPerPKa ? displayPKas : undefined,
  });
}

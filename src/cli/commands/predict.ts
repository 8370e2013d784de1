import type { Command } from "commander";
import { addFileOptions, type FileCommandOptions } from "../file-command.js";

export function addPredictCommand(program: Command): void {
  const command = program
    .command("predict")
    .description("write pKa values with their sites and uncertainties");
  addFileOptions(command, "a readable table on a terminal, and otherwise CSV")
    .addHelpText(
      "after",
      `
Examples:
  protomer predict 'NCC(=O)O'
  protomer predict compounds.csv -o pka.csv
  protomer predict series.sdf.gz --library project-x -o series-pka.sdf
  cat compounds.smi | protomer predict - --format jsonl

Atoms count from 0 in the structure as you gave it.`,
    )
    .action(predict);
}

async function predict(args: string[], options: FileCommandOptions): Promise<void> {
  const { runFile } = await import("../run-file.js");
  const { pKaReport } = await import("../../batch/reports/pka-report.js");
  const { displayPKas } = await import("../pka-display.js");
  const isRead = process.stdout.isTTY && options.output === undefined && options.format === undefined;
  await runFile(args, options, {
    report: (molblocks) => pKaReport({ pH: options.ph, molblocks }),
    display: isRead ? displayPKas : undefined,
  });
}

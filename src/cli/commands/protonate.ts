import type { Command } from "commander";
import { addFileOptions, type FileCommandOptions } from "../file-command.js";
import { parseNumber } from "../parse-arguments.js";

export function addProtonateCommand(program: Command): void {
  const command = program
    .command("protonate")
    .description("write the forms present at a pH, each with its population, charge and penalty")
    .option(
      "--min-fraction <number>",
      "every form that holds this much, from 0 to 1 (default: the dominant form)",
      parseNumber,
    );
  addFileOptions(command, "the input's")
    .addHelpText(
      "after",
      `
Examples:
  protomer protonate 'CN1CCCC1c1cccnc1' --ph 2
  protomer protonate poses.sdf --ph 7.4 -o protonated.sdf
  protomer protonate compounds.smi --min-fraction 0.05 > forms.smi

An SDF keeps its names, tags, atom order, stereo and coordinates; counter-ions are removed.
The penalty is -RT ln(population), in kcal/mol.`,
    )
    .action(protonate);
}

async function protonate(
  args: string[],
  options: FileCommandOptions & { minFraction?: number },
): Promise<void> {
  const { runFile } = await import("../run-file.js");
  const { formReport } = await import("../../batch/reports/form-report.js");
  const { ph: pH, minFraction } = options;
  await runFile(args, options, { report: (molblocks) => formReport({ pH, minFraction, molblocks }) });
}

import type { Command } from "commander";
import type { FormChoices } from "../../batch/reports/form-choice.js";
import { addFileOptions, conditionOptions, type FileCommandOptions } from "../file-command.js";
import { parseNumber } from "../parse-arguments.js";

export function addProtonateCommand(program: Command): void {
  const command = program
    .command("protonate")
    .description("write the forms present at a pH, each with its population, charge and penalty")
    .option(
      "--min-fraction <number>",
      "every form that holds this much, from 0 to 1 (default: the dominant form)",
      parseNumber,
    )
    .option(
      "--window <units>",
      "every form that reaches 10%, or --min-fraction, this near the pH",
      parseNumber,
    )
    .option("--amine-isomers", "both configurations of a protonated amine (default: with --window)")
    .option("--no-amine-isomers", "one record for such an amine, even with --window")
    .option("--keep-tautomer", "keep the drawn tautomer, however rare it is")
    .option("--add-hydrogens", "draw every hydrogen, as docking programs need");
  addFileOptions(command, "the input's")
    .addHelpText(
      "after",
      `
Examples:
  protomer protonate 'CN1CCCC1c1cccnc1' --ph 2
  protomer protonate poses.sdf --add-hydrogens -o ready.sdf
  protomer protonate compounds.smi --window 1 > forms.smi

An SDF keeps its names, tags, atom order, stereo and coordinates; counter-ions are removed.
The penalty is -RT ln(population), in kcal/mol.`,
    )
    .action(protonate);
}

async function protonate(args: string[], options: FileCommandOptions & FormChoices): Promise<void> {
  const { runFile } = await import("../run-file.js");
  const { formReport } = await import("../../batch/reports/form-report.js");
  await runFile(args, options, {
    report: (needs) => formReport({ ...options, ...conditionOptions(options), ...needs }),
  });
}

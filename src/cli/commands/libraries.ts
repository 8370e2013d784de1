import type { Command } from "commander";
import { LARGEST_CHARGE } from "../../measurements/identify.js";
import { LOCAL_TENANT } from "../../store/tenant-ids.js";
import { addMeasurementOptions } from "../measurement-options.js";
import { fileOfType, parseNumber, wholeNumber } from "../parse-arguments.js";

type Actions = typeof import("../library-actions.js");

/** Loads an action only when it runs. */
const action =
  (name: keyof Actions) =>
  async (...args: unknown[]): Promise<void> =>
    ((await import("../library-actions.js"))[name] as (...args: unknown[]) => Promise<void>)(...args);

const parseId = wholeNumber(1);
const orNone = (parse: (text: string) => number) => (text: string) => (text === "none" ? text : parse(text));

export function addLibrariesCommand(program: Command): void {
  const libraries = program
    .command("libraries")
    .description("keep your own measurements, which --library corrects predictions with")
    .addHelpText(
      "after",
      `
Examples:
  protomer libraries add kinase-series measured.sdf
  protomer libraries edit kinase-series 12 --pka 7.85
  protomer predict ideas.smi --library kinase-series
  protomer evaluate --library kinase-series`,
    );
  const command = (usage: string, description: string) =>
    libraries
      .command(usage)
      .description(description)
      .option("--tenant <name>", "whose library", LOCAL_TENANT);

  command("list", "list the libraries").action(action("list"));

  addMeasurementOptions(
    command(
      "add <library> [file]",
      "add a CSV, TSV, .xlsx or SDF file (- for standard input), or update from it",
    ),
  )
    .option("--dataset <name>", "add a copy of a pulled data set instead")
    .option("--skip-bad-rows", "add the good rows, where one bad row would refuse them all")
    .action(action("add"));

  command("show <library>", "list the measurements and the step that each was given to").action(
    action("show"),
  );

  command("edit <library>", "change one measurement")
    .argument("<id>", "as `show` gives it", parseId)
    .option("--pka <value>", "the measured pKa", parseNumber)
    .option("--value <value>", "the measured logD or logP", parseNumber)
    .option("--ph <pH>", "of a logD", parseNumber)
    .option(
      "--from-charge <charge>",
      'net charge before the proton leaves, or "none"',
      orNone(wholeNumber(-LARGEST_CHARGE, LARGEST_CHARGE)),
    )
    .option("--atom-index <atom>", 'counting from 0 in its structure, or "none"', orNone(wholeNumber(0)))
    .option("--structure <smiles>", "another structure; any atom index must be given again")
    .option("--temperature <°C>", 'at which it was measured, or "none"', orNone(parseNumber))
    .option("--ionic-strength <mol/L>", 'at which it was measured, or "none"', orNone(parseNumber))
    .option("--name <text>", "its label")
    .action(action("edit"));

  command("remove <library>", "delete some measurements")
    .argument("<ids...>", "as `show` gives them", (text, ids: number[] = []) => [...ids, parseId(text)])
    .action(action("remove"));

  command("export <library>", "write the measurements as CSV")
    .option("-o, --output <file>", "instead of standard output", fileOfType("csv"))
    .action(action("exportCsv"));

  command("rename <library> <new-name>", "give a library another name").action(action("rename"));

  command("delete <library>", "delete a library and all its measurements")
    .option("--yes", "confirm it; this cannot be undone")
    .action(action("erase"));
}

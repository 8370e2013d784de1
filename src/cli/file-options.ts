import { type Command, Option } from "commander";
import { FILE_FORMATS } from "../formats/record.js";

/** The flags behind `ReadOptions`, for every command that reads structures from a file. */
export function addReadOptions(command: Command): Command {
  return command
    .addOption(new Option("--input-format <format>", "by default the content decides").choices(FILE_FORMATS))
    .option("--structure-column <name>", 'if it has none of the usual names, such as "smiles"')
    .option("--encoding <name>", "if the text is not UTF-8, such as windows-1252");
}

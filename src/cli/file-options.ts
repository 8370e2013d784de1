import { type Command, Option } from "commander";
import type { ReadOptions } from "../formats/read-records.js";
import { FILE_FORMATS, type FileFormat } from "../formats/record.js";

/** To a command that also writes, `format` is the output's. */
export interface ReadFlags extends Omit<ReadOptions, "format"> {
  inputFormat?: FileFormat;
}

/** For every command that reads structures from a file. */
export function addReadOptions(command: Command): Command {
  return command
    .addOption(new Option("--input-format <format>", "by default the content decides").choices(FILE_FORMATS))
    .option("--structure-column <name>", 'if it has none of the usual names, such as "smiles"')
    .option("--encoding <name>", "if the text is not UTF-8, such as windows-1252");
}

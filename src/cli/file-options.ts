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
    .option("--name-column <name>", "the column or tag that names each record")
    .option("--sheet <name>", "if several sheets of a workbook hold structures")
    .option("--encoding <name>", "if the text is neither UTF-8 nor windows-1252, such as shift_jis");
}

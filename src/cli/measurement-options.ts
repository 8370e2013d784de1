/** What the commands that read a file of measurements share. */
import type { Command } from "commander";
import { listColumns } from "../formats/columns.js";
import type { MeasurementOptions } from "../formats/measurements/read-measurements.js";
import { addReadOptions } from "./file-options.js";
import { parseNumber } from "./parse-arguments.js";

export interface MeasurementFlags extends MeasurementOptions {
  inputFormat?: MeasurementOptions["format"];
  temperature?: number;
  ionicStrength?: number;
}

export function addMeasurementOptions(command: Command): Command {
  return addReadOptions(command)
    .option("--value-column <name>", 'if the measured values are not under a name such as "pKa"')
    .option("--temperature <°C>", "of the measurements that state none", parseNumber)
    .option("--ionic-strength <mol/L>", "of the measurements that state none", parseNumber);
}

export function readingOf({ inputFormat, temperature, ionicStrength, ...flags }: MeasurementFlags) {
  return { ...flags, format: inputFormat, conditions: { temperature, ionicStrength } };
}

export function printIgnoredColumns(names: readonly string[]): void {
  if (names.length > 0) console.error(`Not read: ${listColumns(names)}. --value-column chooses a column.`);
}

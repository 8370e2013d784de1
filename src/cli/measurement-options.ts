/** What the commands that read a file of measurements share. */
import { type Command, InvalidArgumentError } from "commander";
import { listColumns } from "../formats/columns.js";
import type { ValueOptions } from "../formats/measurements/read-values.js";
import { PROPERTIES } from "../measurements/partition.js";
import { addReadOptions } from "./file-options.js";
import { parseNumber } from "./parse-arguments.js";

export interface MeasurementFlags extends ValueOptions {
  inputFormat?: ValueOptions["format"];
  temperature?: number;
  ionicStrength?: number;
}

function parseProperty(text: string): string {
  const property = PROPERTIES.find((each) => each.toLowerCase() === text.toLowerCase());
  if (property) return property;
  throw new InvalidArgumentError(`Expected one of ${PROPERTIES.join(", ")}.`);
}

export function addMeasurementOptions(command: Command): Command {
  return addReadOptions(command)
    .option(
      "--property <name>",
      "pKa, logD or logP (default: the first of them that the data has)",
      parseProperty,
    )
    .option("--value-column <name>", 'if the measured values are not under a name such as "pKa"')
    .option("--temperature <°C>", "of the measurements that state none", parseNumber)
    .option("--ionic-strength <mol/L>", "of the measurements that state none", parseNumber);
}

export function readingOf({ inputFormat, temperature, ionicStrength, ...flags }: MeasurementFlags) {
  return { ...flags, format: inputFormat, conditions: { temperature, ionicStrength } };
}

export function printIgnoredColumns(names: readonly string[]): void {
  if (names.length > 0)
    console.error(`Not read: ${listColumns(names)}. --value-column or --property chooses.`);
}

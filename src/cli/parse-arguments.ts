import { InvalidArgumentError } from "commander";
import { extensionOf } from "../formats/file-names.js";

const NUMBER = /^[+-]?(\d+([.,]\d*)?|\.\d+)(e-?\d+)?$/i;

/** Takes a decimal comma too. */
export function parseNumber(text: string): number {
  if (NUMBER.test(text)) return Number(text.replace(",", "."));
  throw new InvalidArgumentError("Expected a number, such as 7.4.");
}

export const numberOrText = (text: string): number | string => (NUMBER.test(text) ? parseNumber(text) : text);

/** Returns a parser of the whole numbers in a range. */
export function wholeNumber(least: number, most = 999_999_999): (text: string) => number {
  return (text) => {
    if (/^[+-]?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** Returns a parser of the names that a file of one format may have. */
export function fileOfType(extension: string): (path: string) => string {
  return (path) => {
    if (["", extension].includes(extensionOf(path))) return path;
    throw new InvalidArgumentError(
      `It is written as ${extension.toUpperCase()}, so end its name in .${extension}.`,
    );
  };
}

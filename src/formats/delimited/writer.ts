import { stringify } from "csv-stringify/sync";

/** Spreadsheets also take the full-width forms, and skip white space in front. */
const STARTS_FORMULA = /^\s*[=+\-@＝＋－＠]./s;
const NUMBER = String.raw`[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?%?`;
const NUMBERS = new RegExp(String.raw`^\s*${NUMBER}(; ${NUMBER})*\s*$`);

/** The library's own escape would also turn negative numbers into text. No SMILES starts like a formula. */
export function asText(cell: string): string {
  return STARTS_FORMULA.test(cell) && !NUMBERS.test(cell) ? `'${cell}` : cell;
}

/** What decides whether a spreadsheet opens a table rightly. */
export interface Dialect {
  /** A byte-order mark, without which Excel takes UTF-8 for windows-1252. */
  readonly hasMark?: boolean;
  readonly hasSemicolons?: boolean;
  readonly hasDecimalComma?: boolean;
}

/** Changes only a number or a list of them: the points of a SMILES or a sentence stay. */
export const withDecimalComma = (cell: string): string =>
  NUMBERS.test(cell) ? cell.replaceAll(".", ",") : cell;

/** Whole lines, in which no cell is one that a spreadsheet would run. */
export function tableText(
  rows: readonly (readonly string[])[],
  format: "csv" | "tsv",
  dialect: Dialect = {},
): string {
  return stringify(
    rows.map((cells) => cells.map(asText)),
    { delimiter: format === "tsv" ? "\t" : dialect.hasSemicolons ? ";" : ",", quoted_match: /\r/ },
  );
}

/** A .smi file has no quoting, so white space that would end a cell or a line becomes a space. */
export function smiText(rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => cells.map((cell) => cell.replace(/[\t\r\n]+/g, " ")).join("\t");
  return rows.map((cells) => `${line(cells).trimEnd()}\n`).join("");
}

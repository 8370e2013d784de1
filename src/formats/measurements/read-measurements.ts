import { fieldNames, listColumns, quote } from "../columns.js";
import type { FileSource } from "../lines.js";
import {
  type AcidOrBase,
  findMeasurementColumns,
  type MeasurementColumns,
  parseKind,
  type ValueColumn,
} from "./measurement-columns.js";
import { openRecords, type ReadOptions } from "../read-records.js";
import { type Field, FileError, type StructureRecord } from "../record.js";

export interface MeasurementRow {
  structure: string;
  pKa: number;
  /** Net charge before the proton leaves, if the file states it as a number. */
  fromCharge?: number;
  /** Counts from 0 in `structure`, whatever the file counted from. */
  atomIndex?: number;
  /** What the file calls the value. It gives no step by itself: glycine's acidic value is +1 to 0. */
  kind?: AcidOrBase;
  /** SMILES of the forms on either side of the step, if the file draws them. Their charge gives the step. */
  protonated?: string[];
  deprotonated?: string[];
  name: string;
  line: number;
  fields: Field[];
  problem?: undefined;
}

export interface MeasurementProblem {
  name: string;
  line: number;
  fields: Field[];
  problem: string;
  /** The record is sound, but nothing has been measured. */
  isBlank?: true;
}

export interface MeasurementOptions extends ReadOptions {
  /** For files whose pKa column has none of the usual names, or that have several. */
  valueColumn?: string;
}

class CellError extends Error {}

const MISSING = /^(|-|–|—|na|n\/a|#n\/a|nan|nd|n\.d\.|none|null)$/i;
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const STEP = /^([+-]?\d+)(?:[.,]0+)?(?:\s*(?:>>|->|→|to|\/)\s*([+-]?\d+))?$/i;

function parseNumber(text: string, column: string): number {
  if (!NUMBER.test(text))
    throw new CellError(`${quote(column)} holds ${quote(text)}, which is not one number.`);
  // No pKa reaches a thousand, so a comma is always a decimal mark.
  return Number(text.replace(",", "."));
}

function parseStep(text: string, column: string): number {
  const step = STEP.exec(text);
  if (step && (step[2] === undefined || Number(step[1]) - Number(step[2]) === 1)) return Number(step[1]);
  throw new CellError(
    `${quote(column)} holds ${quote(text)}; expected the charge before the proton leaves, as "1" or "1>>0".`,
  );
}

function parseAtom(text: string, column: string, firstAtom: number): number {
  const atom = parseNumber(text, column);
  if (Number.isInteger(atom) && atom >= firstAtom) return atom - firstAtom;
  throw new CellError(`${quote(column)} holds ${quote(text)}; expected an atom, counting from ${firstAtom}.`);
}

/** The text of a cell, or undefined if it is absent or marked as missing. */
function cellOf({ fields }: StructureRecord, position: number): string | undefined {
  const text = fields[position]?.[1].trim().replaceAll("−", "-") ?? "";
  return MISSING.test(text) ? undefined : text;
}

function drawnForms(record: StructureRecord, columns: MeasurementColumns): string[][] | undefined {
  const reaction = columns.reactions
    .map((position) => cellOf(record, position))
    .find((text) => text?.includes(">>"));
  const sides = reaction?.split(">>") ?? [
    cellOf(record, columns.protonated),
    cellOf(record, columns.deprotonated),
  ];
  if (sides.length !== 2 || !sides[0] || !sides[1]) return undefined;
  return sides.map((side = "") => side.split(",").map((form) => form.trim()));
}

function toRow(record: StructureRecord, columns: MeasurementColumns, value: ValueColumn): MeasurementRow {
  const { name, line, fields } = record;
  const read = (position: number, parse: (text: string, column: string) => number): number | undefined => {
    const text = cellOf(record, position);
    return text === undefined ? undefined : parse(text, fields[position][0]);
  };
  const [protonated, deprotonated] = drawnForms(record, columns) ?? [];
  const isReaction = !record.structure.includes("\n") && record.structure.includes(">>");
  return {
    structure: isReaction && protonated ? protonated[0] : record.structure,
    pKa: read(value.position, parseNumber) ?? NaN,
    fromCharge: read(value.step, parseStep),
    atomIndex: read(value.atom, (text, column) => parseAtom(text, column, value.firstAtom)),
    kind: value.kind ?? columns.kinds.map((position) => parseKind(cellOf(record, position))).find(Boolean),
    protonated,
    deprotonated,
    name,
    line,
    fields,
  };
}

function* rowsOf(
  record: StructureRecord,
  columns: MeasurementColumns,
): Generator<MeasurementRow | MeasurementProblem> {
  const { name, line, fields } = record;
  const values = columns.values.filter(({ position }) => cellOf(record, position) !== undefined);
  if (values.length === 0) yield { name, line, fields, problem: "There is no pKa value.", isBlank: true };
  for (const value of values) {
    try {
      yield toRow(record, columns, value);
    } catch (error) {
      if (!(error instanceof CellError)) throw error;
      yield { name, line, fields, problem: error.message };
    }
  }
}

/**
 * One row for each pKa value in a file (a record may hold several), or the problem with its record.
 * Throws FileError if the file cannot be read or has no column of values.
 */
export async function* readMeasurements(
  source: FileSource,
  options: MeasurementOptions = {},
): AsyncGenerator<MeasurementRow | MeasurementProblem> {
  const { header, records } = await openRecords(source, options);
  const noValues = (names: string[]): FileError =>
    new FileError(
      `No column or tag is named ${quote(options.valueColumn ?? "pKa")}. The file has: ${listColumns(names) || "none"}.`,
    );
  let names: string[] | undefined;
  let columns = findMeasurementColumns([]);
  let hasValues = false;
  for await (const record of records) {
    const { name, line, fields } = record;
    // Each SDF record has its own tags, though they are nearly always those of the one before.
    if (names?.length !== fields.length || names.some((known, position) => known !== fields[position][0])) {
      names = fieldNames(fields);
      columns = findMeasurementColumns(names, options.valueColumn);
      hasValues ||= columns.values.length > 0;
    }
    if (header && !hasValues) throw noValues(names);
    if (record.error === undefined) yield* rowsOf(record, columns);
    else yield { name, line, fields, problem: record.error };
  }
  if (names && !hasValues) throw noValues(names);
}

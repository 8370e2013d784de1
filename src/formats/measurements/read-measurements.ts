import { fieldNames, listColumns, quote } from "../columns.js";
import { asText } from "../delimited/writer.js";
import type { FileSource } from "../lines.js";
import {
  CellError,
  cellOf,
  parseAtom,
  parseIonicStrength,
  parseNumber,
  parseStep,
  parseTemperature,
} from "./cells.js";
import {
  type AcidOrBase,
  findMeasurementColumns,
  type MeasurementColumns,
  parseKind,
  type ValueColumn,
} from "./measurement-columns.js";
import { openRecords, type ReadOptions } from "../read-records.js";
import { type Field, FileError, type StructureRecord } from "../record.js";

interface Conditions {
  /** In °C. */
  temperature?: number;
  /** In mol/L. */
  ionicStrength?: number;
}

export interface MeasurementRow extends Conditions {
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
  /** In a library's export: the measurement that the row was, and the record that it came from. */
  id?: number;
  record?: string;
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
  /** For the rows that state none. Without this, the file's own conditions are not read. */
  conditions?: Conditions;
  /** Told of each column that mentions pKa and is not read, perhaps more than once. */
  onIgnoredColumn?: (name: string) => void;
  /** Told of a mark such as "n.d." in a record that has other values. */
  onMissingValue?: (mark: MeasurementProblem) => void;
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

function toRow(
  record: StructureRecord,
  columns: MeasurementColumns,
  value: ValueColumn,
  conditions?: Conditions,
): MeasurementRow {
  const { name, line, fields } = record;
  const read = (
    position: number,
    parse: (text: string, column: string) => number | undefined,
  ): number | undefined => {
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
    ...(conditions && {
      temperature: value.temperature ?? read(columns.temperature, parseTemperature) ?? conditions.temperature,
      ionicStrength: read(columns.ionicStrength, parseIonicStrength) ?? conditions.ionicStrength,
    }),
    ...(columns.id >= 0 && {
      id: read(columns.id, parseNumber),
      record: cellOf(record, columns.record),
      // The export put a mark before a name that a spreadsheet would run.
      name: asText(name.slice(1)) === name ? name.slice(1) : name,
    }),
  };
}

function* rowsOf(
  record: StructureRecord,
  columns: MeasurementColumns,
  { conditions, onMissingValue }: MeasurementOptions,
): Generator<MeasurementRow | MeasurementProblem> {
  const { name, line, fields } = record;
  const values = columns.values.filter(({ position }) => cellOf(record, position) !== undefined);
  const marks = columns.values
    .filter((column) => !values.includes(column) && fields[column.position][1].trim())
    .map(({ position }) => fields[position].map(quote).join(" holds "));
  if (values.length === 0 || marks.length > 0) {
    const problem = `There is no pKa value${marks.length > 0 ? `: ${marks.join(", ")}` : ""}.`;
    if (values.length > 0) onMissingValue?.({ name, line, fields, problem });
    else yield { name, line, fields, problem, isBlank: true };
  }
  for (const value of values) {
    try {
      yield toRow(record, columns, value, conditions);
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
      for (const ignored of columns.ignored) options.onIgnoredColumn?.(ignored);
    }
    if (header && !hasValues) throw noValues(names);
    if (record.error === undefined) yield* rowsOf(record, columns, options);
    else yield { name, line, fields, problem: record.error };
  }
  if (names && !hasValues) throw noValues(names);
}

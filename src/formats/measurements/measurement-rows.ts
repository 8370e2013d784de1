/** From one record of a file to the measurements in it. */
import { quote } from "../columns.js";
import { asText } from "../delimited/writer.js";
import {
  CellError,
  cellOf,
  checkIsNoBound,
  parseAtom,
  parseIonicStrength,
  numberInCell,
  parseStep,
  parseTemperature,
} from "./cells.js";
import {
  type AcidOrBase,
  type MeasurementColumns,
  parseKind,
  type ValueColumn,
} from "./measurement-columns.js";
import type { ReadOptions } from "../read-records.js";
import type { Field, StructureRecord } from "../record.js";

interface Conditions {
  /** In °C. */
  temperature?: number;
  /** In mol/L. */
  ionicStrength?: number;
}

/** What a row says whatever it measures. */
export interface CommonRow extends Conditions {
  structure: string;
  /** In a library's export: the measurement that the row was, and the record that it came from. */
  id?: number;
  record?: string;
  name: string;
  line: number;
  fields: Field[];
  problem?: undefined;
}

export interface MeasurementRow extends CommonRow {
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
}

export interface RowOptions extends MeasurementOptions {
  /** Told of a mark such as "n.d." in a record that has other values. */
  onMissingValue: (mark: MeasurementProblem) => void;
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

function parsed(
  record: StructureRecord,
  position: number,
  parse: (text: string, column: string) => number | undefined,
): number | undefined {
  const text = cellOf(record, position);
  return text === undefined ? undefined : parse(text, record.fields[position][0]);
}

export function commonCells(
  record: StructureRecord,
  columns: MeasurementColumns,
  conditions?: Conditions,
): CommonRow {
  const { structure, name, line, fields } = record;
  return {
    structure,
    name,
    line,
    fields,
    ...(conditions && {
      temperature: parsed(record, columns.temperature, parseTemperature) ?? conditions.temperature,
      ionicStrength: parsed(record, columns.ionicStrength, parseIonicStrength) ?? conditions.ionicStrength,
    }),
    ...(columns.id >= 0 && {
      id: parsed(record, columns.id, numberInCell),
      record: cellOf(record, columns.record),
      // The export put a mark before a name that a spreadsheet would run.
      name: asText(name.slice(1)) === name ? name.slice(1) : name,
    }),
  };
}

/** A row for each of `columns` that holds a value, or the problem with it. */
export function* valueRowsOf<Column extends { position: number }, Row>(
  record: StructureRecord,
  property: string,
  columns: readonly Column[],
  { onMissingValue }: RowOptions,
  toRow: (column: Column) => Row,
): Generator<Row | MeasurementProblem> {
  const { name, line, fields } = record;
  const values = columns.filter(({ position }) => cellOf(record, position) !== undefined);
  const marks = columns
    .filter((column) => !values.includes(column) && fields[column.position][1].trim())
    .map(({ position }) => fields[position].map(quote).join(" holds "));
  if (values.length === 0 || marks.length > 0) {
    const problem = `There is no ${property} value${marks.length > 0 ? `: ${marks.join(", ")}` : ""}.`;
    if (values.length > 0) onMissingValue({ name, line, fields, problem });
    else yield { name, line, fields, problem, isBlank: true };
  }
  for (const value of values) {
    try {
      checkIsNoBound(record, value.position, property);
      yield toRow(value);
    } catch (error) {
      if (!(error instanceof CellError)) throw error;
      yield { name, line, fields, problem: error.message };
    }
  }
}

export function pKaRowsOf(record: StructureRecord, columns: MeasurementColumns, options: RowOptions) {
  const { conditions } = options;
  return valueRowsOf(record, "pKa", columns.values, options, (value: ValueColumn): MeasurementRow => {
    const [protonated, deprotonated] = drawnForms(record, columns) ?? [];
    const isReaction = !record.structure.includes("\n") && record.structure.includes(">>");
    return {
      ...commonCells(record, columns, conditions),
      ...(conditions && value.temperature !== undefined && { temperature: value.temperature }),
      structure: isReaction && protonated ? protonated[0] : record.structure,
      pKa: parsed(record, value.position, numberInCell) ?? NaN,
      fromCharge: parsed(record, value.step, parseStep),
      atomIndex: parsed(record, value.atom, (text, column) => parseAtom(text, column, value.firstAtom)),
      kind: value.kind ?? columns.kinds.map((position) => parseKind(cellOf(record, position))).find(Boolean),
      protonated,
      deprotonated,
    };
  });
}

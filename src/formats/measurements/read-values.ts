/** Reads whichever a file measures: pKa, logD or logP. */
import { columnKey, fieldNames, listColumns, quote } from "../columns.js";
import type { FileSource } from "../lines.js";
import { openRecords } from "../read-records.js";
import { FileError, type StructureRecord } from "../record.js";
import { cellOf, numberInCell } from "./cells.js";
import { findMeasurementColumns, type MeasurementColumns } from "./measurement-columns.js";
import { findPartitionColumns, findPHColumn, type PartitionName } from "./partition-columns.js";
import {
  commonCells,
  type CommonRow,
  type MeasurementOptions,
  type MeasurementProblem,
  type MeasurementRow,
  pKaRowsOf,
  type RowOptions,
  valueRowsOf,
} from "./measurement-rows.js";

type PropertyName = "pKa" | PartitionName;

export interface PartitionFileRow extends CommonRow {
  property: PartitionName;
  value: number;
  pH?: number;
}

export interface ValueOptions extends MeasurementOptions {
  /** By default the first of pKa, logD and logP that the file has, since the later ones are often calculated. */
  property?: PropertyName;
  /** Told how many rows have been kept so far. It may throw. */
  onCount?: (count: number) => void;
}

type FileRow = MeasurementRow | PartitionFileRow | MeasurementProblem;

export interface FileValues {
  rows: FileRow[];
  /** Marks such as "n.d." in records that have other values. */
  missing: MeasurementProblem[];
  ignoredColumns: string[];
}

/** How one property is read from records with these columns. */
interface Reading {
  readonly valueNames: string[];
  valueRowsOf(record: StructureRecord, options: RowOptions): Iterable<FileRow>;
}

function readingOf(
  property: PropertyName,
  names: string[],
  common: MeasurementColumns,
  valueName?: string,
): Reading {
  const namesOf = (columns: { position: number }[]) => columns.map(({ position }) => names[position]);
  if (property === "pKa") {
    return {
      valueNames: namesOf(common.values),
      valueRowsOf: (record, options) => pKaRowsOf(record, common, options),
    };
  }
  const [columns, pHColumn] = [findPartitionColumns(names, property, valueName), findPHColumn(names)];
  if (new Set(columns.map(({ pH }) => pH)).size < columns.length) {
    const rivals = `Each of ${listColumns(namesOf(columns))} could hold the measured ${property}.`;
    return {
      valueNames: namesOf(columns),
      valueRowsOf: ({ name, line, fields }) => [
        { name, line, fields, problem: `${rivals} Say which column does.` },
      ],
    };
  }
  return {
    valueNames: namesOf(columns),
    valueRowsOf: (record, options) =>
      valueRowsOf(record, property, columns, options, ({ position, pH }): PartitionFileRow => {
        const statedPH = property === "logD" ? cellOf(record, pHColumn) : undefined;
        return {
          ...commonCells(record, common, options.conditions),
          property,
          value: numberInCell(cellOf(record, position)!, names[position]),
          pH: pH ?? (statedPH === undefined ? undefined : numberInCell(statedPH, names[pHColumn])),
        };
      }),
  };
}

function candidatesFor({ property, valueColumn }: ValueOptions): PropertyName[] {
  if (property) return [property];
  if (valueColumn === undefined) return ["pKa", "logD", "logP"];
  return [/log\W?_?d/i.test(valueColumn) ? "logD" : /log\W?_?(p|kow)/i.test(valueColumn) ? "logP" : "pKa"];
}

/** Throws FileError if the file cannot be read or has no column of values. A library's export gives every property. */
export async function readValues(source: FileSource, options: ValueOptions): Promise<FileValues> {
  const { header, records } = await openRecords(source, options);
  // An SDF may show a tag only in a late record, so each property is read until a preferred one turns up.
  let parts = candidatesFor(options).map((property) => {
    return { property, rows: [] as FileRow[], missing: [] as MeasurementProblem[], read: new Set<string>() };
  });
  const noValues = (names: string[]): FileError => {
    const wanted =
      options.valueColumn === undefined ? parts.map(({ property }) => property) : [options.valueColumn];
    const others = wanted.slice(1).map(quote).join(" or ");
    return new FileError(
      `No column or tag is named ${quote(wanted[0])}${others && `, nor ${others}`}. The file has: ${listColumns(names) || "none"}.`,
    );
  };
  const mentioned = new Set<string>();
  let [names, readings, isExport] = [undefined as string[] | undefined, [] as Reading[], false];
  for await (const record of records) {
    const { name, line, fields } = record;
    if (names?.length !== fields.length || names.some((known, position) => known !== fields[position][0])) {
      const own = (names = fieldNames(fields));
      const common = findMeasurementColumns(own, options.valueColumn, parts[0].property === "pKa");
      readings = parts.map(({ property }) => readingOf(property, own, common, options.valueColumn));
      readings.forEach(({ valueNames }, part) => valueNames.forEach((each) => parts[part].read.add(each)));
      const partitions = (["logD", "logP"] as const).flatMap((property) =>
        findPartitionColumns(own, property),
      );
      for (const each of [...common.ignored, ...partitions.map(({ position }) => own[position])])
        mentioned.add(each);
      isExport = common.id >= 0;
      const preferred = parts.findIndex(({ read }) => read.size > 0);
      if (header && preferred < 0) throw noValues(own);
      if (preferred >= 0 && !isExport) parts = parts.slice(0, preferred + 1);
    }
    const found = parts.map(({ missing }, part): FileRow[] =>
      record.error === undefined
        ? [
            ...readings[part].valueRowsOf(record, {
              ...options,
              onMissingValue: (mark) => missing.push(mark),
            }),
          ]
        : [{ name, line, fields, problem: record.error }],
    );
    if (isExport) {
      const filled = found.flat().filter((row) => !("isBlank" in row));
      parts[0].rows.push(...(filled.length > 0 && record.error === undefined ? filled : found[0]));
    } else found.forEach((rows, part) => parts[part].rows.push(...rows));
    options.onCount?.(Math.max(...parts.map(({ rows }) => rows.length)));
  }
  const chosen = isExport ? parts[0] : parts.find(({ read }) => read.size > 0);
  if (names && !chosen) throw noValues(names);
  const oddlyNamed = [...mentioned].filter((each) => /pka/.test(columnKey(each)));
  // Its logP is then most likely a calculated one.
  if (parts.length > 1 && chosen !== parts[0] && oddlyNamed.length > 0) {
    throw new FileError(`${listColumns(oddlyNamed)} may hold the measured values. Say which column does.`);
  }
  const ignoredColumns = isExport ? [] : [...mentioned].filter((each) => !chosen?.read.has(each));
  return { rows: chosen?.rows ?? [], missing: chosen?.missing ?? [], ignoredColumns };
}

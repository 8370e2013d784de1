import { findNamedColumn, listColumns, quote } from "./columns.js";
import type { Dialect } from "./delimited/writer.js";
import type { RecordFile } from "./read-records.js";
import { type Field, FileError, type FileFormat, type FileRecord, holdsMolblocks } from "./record.js";

/** What must be known of a file before its fields can be written as a table. Plain JSON. */
export interface InputColumns {
  readonly format: FileFormat;
  readonly hasHeader: boolean;
  /** As `namedFields` gives them. */
  readonly names: readonly string[];
  /** The one of `names` that holds the structure. An SDF has none. */
  readonly structure?: string;
  /** The one that was chosen to name the records. */
  readonly name?: string;
  /** How a table in text was saved, so that its results open as it did. */
  readonly dialect?: Dialect;
  /** True if a record may have a field that is not among `names`. */
  readonly isOpen: boolean;
}

export function checkHasColumn({ names, isOpen }: InputColumns, wanted: string): void {
  if (isOpen || findNamedColumn(names, wanted) >= 0) return;
  throw new FileError(`There is no column ${quote(wanted)}. The file has ${listColumns(names) || "none"}.`);
}

/** An SDF with new tags in every record would otherwise give a table that grows as its square. */
const MAX_DISCOVERED = 2000;

/** "1,250" and "1.250" may be over a thousand, and so show no mark. */
const DECIMAL = /^\s*(?![+-]?[1-9]\d{0,2}[.,]\d{3}\s*$)[+-]?\d+([.,])\d+(e[+-]?\d+)?\s*$/i;

/** Gives each field a name of its own, and leaves out the empty cells that spreadsheets pad rows with. */
export function namedFields(fields: readonly Field[]): Map<string, string> {
  const named = new Map<string, string>();
  const copies = new Map<string, number>();
  fields.forEach(([given, value], position) => {
    if (given === "" && value.trim() === "") return;
    const name = given || `column ${position + 1}`;
    let distinct = name;
    while (named.has(distinct)) {
      copies.set(name, (copies.get(name) ?? 1) + 1);
      distinct = `${name} (${copies.get(name)})`;
    }
    named.set(distinct, value);
  });
  return named;
}

export function distinctNames(names: readonly string[]): string[] {
  return [...namedFields(names.map((name) => [name, "filled"])).keys()];
}

/** Gathers the fields of a file's records. Those of an SDF can differ from one record to the next. */
export class ColumnSurvey {
  count = 0;
  private readonly seen = new Set<string>();
  private readonly header: string[];
  private hasOverflowed = false;

  private readonly decimals = { comma: 0, point: 0 };

  constructor(private readonly layout: Omit<RecordFile, "records">) {
    const declared = layout.header?.columns ?? (holdsMolblocks(layout.format) ? [] : ["smiles", "name"]);
    this.header = distinctNames(declared);
    declared.forEach((name, position) => name && this.seen.add(this.header[position]));
  }

  /** Whether the records can show a column that the header does not. */
  get mayFindColumns(): boolean {
    return !this.layout.header || this.seen.size < this.header.length;
  }

  add({ fields }: Pick<FileRecord, "fields">): void {
    this.count++;
    if (this.mayHaveDecimalCommas) {
      for (const [, value] of fields) {
        const mark = DECIMAL.exec(value)?.[1];
        if (mark) this.decimals[mark === "," ? "comma" : "point"]++;
      }
    }
    if (!this.mayFindColumns) return;
    for (const name of namedFields(fields).keys()) {
      if (this.seen.size < this.header.length + MAX_DISCOVERED) this.seen.add(name);
      else if (!this.seen.has(name)) this.hasOverflowed = true;
    }
  }

  private get mayHaveDecimalCommas(): boolean {
    return this.layout.header?.delimiter === ";" || this.layout.header?.delimiter === "\t";
  }

  private get dialect(): Dialect | undefined {
    const { header, text } = this.layout;
    if (!header?.delimiter) return undefined;
    const { comma, point } = this.decimals;
    const hasSemicolons = header.delimiter === ";";
    return {
      hasMark: text?.needsMark,
      hasSemicolons,
      // Excel turns to semicolons where the comma is the decimal mark, so they speak for it unless numbers do not.
      hasDecimalComma: hasSemicolons ? comma >= point : comma > 0 && point === 0,
    };
  }

  /** Once every record has been added. */
  get columns(): InputColumns {
    const { format, header, nameColumn } = this.layout;
    return {
      format,
      hasHeader: header !== undefined && header.line > 0,
      names: header ? this.header.filter((name) => this.seen.has(name)) : [...this.seen],
      structure: this.header[header?.structureColumn ?? 0],
      name: nameColumn,
      dialect: this.dialect,
      isOpen: this.hasOverflowed,
    };
  }
}

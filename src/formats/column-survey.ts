import type { Layout } from "./recognise.js";
import type { Field, FileFormat, FileRecord } from "./record.js";

/** What must be known of a file before its fields can be written as a table. Plain JSON. */
export interface InputColumns {
  readonly format: FileFormat;
  readonly hasHeader: boolean;
  /** As `namedFields` gives them. */
  readonly names: readonly string[];
  /** The one of `names` that holds the structure. An SDF has none. */
  readonly structure?: string;
  /** True if a record may have a field that is not among `names`. */
  readonly isOpen: boolean;
}

/** An SDF with new tags in every record would otherwise give a table that grows as its square. */
const MAX_DISCOVERED = 2000;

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

/** Gathers the fields of a file's records. Those of an SDF can differ from one record to the next. */
export class ColumnSurvey {
  count = 0;
  private readonly seen = new Set<string>();
  private readonly header: string[];
  private hasOverflowed = false;

  constructor(private readonly layout: Layout) {
    const declared = layout.header?.columns ?? (layout.format === "sdf" ? [] : ["smiles", "name"]);
    this.header = [...namedFields(declared.map((name) => [name, "filled"])).keys()];
    declared.forEach((name, position) => name && this.seen.add(this.header[position]));
  }

  /** Whether the records can show a column that the header does not. */
  get isNeeded(): boolean {
    return !this.layout.header || this.seen.size < this.header.length;
  }

  add({ fields }: Pick<FileRecord, "fields">): void {
    this.count++;
    if (!this.isNeeded) return;
    for (const name of namedFields(fields).keys()) {
      if (this.seen.size < this.header.length + MAX_DISCOVERED) this.seen.add(name);
      else if (!this.seen.has(name)) this.hasOverflowed = true;
    }
  }

  /** Once every record has been added. */
  get columns(): InputColumns {
    const { format, header } = this.layout;
    return {
      format,
      hasHeader: header !== undefined,
      names: header ? this.header.filter((name) => this.seen.has(name)) : [...this.seen],
      structure: this.header[header?.structureColumn ?? 0],
      isOpen: this.hasOverflowed,
    };
  }
}

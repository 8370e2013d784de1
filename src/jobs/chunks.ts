import type { RecordResult } from "../batch/results.js";
import type { Field, FileRecord } from "../formats/record.js";
import { costOf } from "../workers/input-cost.js";

// A chunk is the JSON of its records or results. A field whose name is the job's usual one for its position is
// stored as its text alone, so that a wide table does not repeat its header in every row.

type Item = { readonly fields: readonly Field[] };
type Stored = { fields: (Field | string)[] };

/**
 * A chunk is a job's turn, and runs to its end even if the job is cancelled. This keeps it to about two seconds
 * of a worker, in drug-sized molecules, and its packing to a few milliseconds.
 */
const CHUNK = { cost: 512, fields: 16_384, fewestRecords: 8 };

export function shareOfChunk(record: FileRecord): number {
  const cost = record.error === undefined ? costOf(record.structure) : 0;
  return Math.min(1 / CHUNK.fewestRecords, Math.max(cost / CHUNK.cost, record.fields.length / CHUNK.fields));
}

/** Makes the names in a record the usual ones, at positions that have none yet. */
export function learnFieldNames(names: string[], { fields }: Item): void {
  for (let position = names.length; position < fields.length; position++) names.push(fields[position][0]);
}

export function packChunk(items: readonly Item[], names: readonly string[] = []): string {
  const pack = (field: Field, position: number) => (field[0] === names[position] ? field[1] : field);
  return JSON.stringify(items.map((item) => ({ ...item, fields: item.fields.map(pack) })));
}

export function unpackChunk<Unpacked extends Item>(
  content: string,
  names: readonly string[] = [],
): Unpacked[] {
  const items = JSON.parse(content) as Stored[];
  for (const item of items) {
    item.fields = item.fields.map((field, position) =>
      typeof field === "string" ? [names[position], field] : field,
    );
  }
  return items as unknown as Unpacked[];
}

/** A chunk of a job that was restarted holds its old results, and each of them holds its record. */
export function recordsOfChunk(content: string, names?: readonly string[]): FileRecord[] {
  return unpackChunk<FileRecord | RecordResult<object>>(content, names).map((item) => {
    const { line, name, error } = item;
    const { structure, text } = item as { structure?: string; text?: string };
    const fields = item.fields as Field[];
    if (structure !== undefined && typeof error !== "string") return { line, name, fields, structure };
    return { line, name, fields, text, error: typeof error === "string" ? error : error!.message };
  });
}

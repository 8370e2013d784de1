import { InputError } from "#src/chem/input-error.js";
import type { Parent } from "#src/chem/parent/parent.js";
import { type Standardised, standardise } from "#src/chem/parent/standardise.js";
import { type ReadOptions, readRecords } from "#src/formats/read-records.js";

export type Row = Readonly<Record<string, string>>;

/** Public data holds a few structures that Protomer refuses, and training goes on without them. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export const parentOf = (structure: string): Parent | undefined =>
  unlessRefused(() => standardise(structure).parent);

/** The usable molecules of a file, each with its row. */
export async function* standardisedRows(
  path: string,
  options?: ReadOptions,
): AsyncGenerator<[Standardised, Row]> {
  for await (const record of readRecords(path, options)) {
    const molecule = record.error === undefined && unlessRefused(() => standardise(record.structure));
    if (molecule) yield [molecule, Object.fromEntries(record.fields)];
  }
}

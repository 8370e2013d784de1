import { tableText } from "../formats/delimited/writer.js";
import type { ListedMeasurement } from "./listing.js";

type Cell = string | number | null | undefined;

/** The reader takes the columns up to `structure` and passes over the rest, so an export can be added again. */
const COLUMNS: Record<string, (row: ListedMeasurement) => Cell> = {
  id: ({ id }) => id,
  name: ({ name }) => name,
  pKa: ({ pKa }) => pKa,
  fromCharge: ({ fromCharge }) => fromCharge,
  atomIndex: ({ atomIndex }) => atomIndex,
  kind: ({ kind }) => kind,
  structure: ({ structure }) => structure,
  parent: ({ smiles }) => smiles,
  inchiKey: ({ inchiKey }) => inchiKey,
  assignedFromCharge: ({ assignment }) => assignment?.fromCharge,
  assignedAtomIndex: ({ assignment }) => assignment?.atomIndex,
  group: ({ assignment }) => assignment?.group,
  predicted: ({ assignment }) => assignment?.raw.toFixed(3),
  problem: ({ problem }) => problem,
};

/** Two close values from one record are two steps. On lines of their own, only their steps can say so. */
function keptApart(rows: readonly ListedMeasurement[]): ListedMeasurement[] {
  return rows.map((row, position) =>
    [rows[position - 1], rows[position + 1]].some((other) => other?.record === row.record)
      ? { ...row, fromCharge: row.fromCharge ?? row.assignment?.fromCharge ?? null }
      : row,
  );
}

export function libraryCsv(rows: readonly ListedMeasurement[]): string {
  const cellsOf = (row: ListedMeasurement) => Object.values(COLUMNS).map((cell) => String(cell(row) ?? ""));
  return tableText([Object.keys(COLUMNS), ...keptApart(rows).map(cellsOf)], "csv");
}

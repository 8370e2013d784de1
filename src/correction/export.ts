import { tableText } from "../formats/delimited/writer.js";
import type { ListedMeasurement } from "./listing.js";

type Cell = string | number | null | undefined;

/**
 * The reader takes the columns up to `record` and passes over the rest, so an export can be edited and added
 * again. It knows an export by `assignedFromCharge`.
 */
const COLUMNS: Record<string, (row: ListedMeasurement) => Cell> = {
  id: ({ id }) => id,
  name: ({ name }) => name,
  pKa: ({ pKa }) => pKa,
  fromCharge: ({ fromCharge }) => fromCharge,
  atomIndex: ({ atomIndex }) => atomIndex,
  kind: ({ kind }) => kind,
  temperature: ({ temperature }) => temperature,
  ionicStrength: ({ ionicStrength }) => ionicStrength,
  structure: ({ structure }) => structure,
  record: ({ record }) => record,
  parent: ({ smiles }) => smiles,
  inchiKey: ({ inchiKey }) => inchiKey,
  assignedFromCharge: ({ assignment }) => assignment?.fromCharge,
  assignedAtomIndex: ({ assignment }) => assignment?.atomIndex,
  group: ({ assignment }) => assignment?.group,
  predicted: ({ assignment }) => assignment?.raw.toFixed(3),
  problem: ({ problem }) => problem,
  notes: ({ notes }) => notes.map(({ message }) => message).join(" "),
};

export function libraryCsv(rows: readonly ListedMeasurement[]): string {
  const cellsOf = (row: ListedMeasurement) => Object.values(COLUMNS).map((cell) => String(cell(row) ?? ""));
  return tableText([Object.keys(COLUMNS), ...rows.map(cellsOf)], "csv");
}

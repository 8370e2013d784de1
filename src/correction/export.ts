import { tableText } from "../formats/delimited/writer.js";
import type { ListedMeasurement, Listing } from "./listing.js";
import type { ListedPartition } from "./partition/values.js";

type Cell = string | number | null | undefined;

/**
 * The reader takes the columns up to `record` and passes over the rest, so an export can be edited and added
 * again. It knows an export by `assignedFromCharge`.
 */
const COLUMNS: Record<string, (row: Partial<ListedMeasurement & ListedPartition>) => Cell> = {
  id: ({ id }) => id,
  name: ({ name }) => name,
  pKa: ({ pKa }) => pKa,
  fromCharge: ({ fromCharge }) => fromCharge,
  atomIndex: ({ atomIndex }) => atomIndex,
  kind: ({ kind }) => kind,
  logD: ({ property, value }) => (property === "logD" ? value : null),
  logP: ({ property, value }) => (property === "logP" ? value : null),
  pH: ({ pH }) => pH,
  temperature: ({ temperature }) => temperature,
  ionicStrength: ({ ionicStrength }) => ionicStrength,
  structure: ({ structure }) => structure,
  record: ({ record }) => record,
  parent: ({ smiles }) => smiles,
  inchiKey: ({ inchiKey }) => inchiKey,
  assignedFromCharge: ({ assignment }) => assignment?.fromCharge,
  assignedAtomIndex: ({ assignment }) => assignment?.atomIndex,
  group: ({ assignment }) => assignment?.group,
  predicted: ({ assignment, raw }) => (assignment?.raw ?? raw)?.toFixed(3),
  problem: ({ problem }) => problem,
  notes: ({ notes }) => notes?.map(({ message }) => message).join(" "),
};

export function libraryCsv({ pKas, partitions }: Listing): string {
  const rows = [...pKas, ...partitions].sort((first, second) => first.id - second.id);
  const cellsOf = (row: ListedMeasurement | ListedPartition) =>
    Object.values(COLUMNS).map((cell) => String(cell(row) ?? ""));
  return tableText([Object.keys(COLUMNS), ...rows.map(cellsOf)], "csv");
}

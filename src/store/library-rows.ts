/** The stored rows of a library, and how a write reads and inserts them. */
import type { Database, Transaction } from "./database.js";

/** What a model has worked out about a measurement. It can always be worked out again. */
export interface StoredProfile {
  /** Of the parent. Empty in a row from before this was stored, until its profile is renewed. */
  smiles: string;
  inchiKey: string;
  profileVersion: string;
  profile: string;
}

/** prisma/model/library.prisma describes each column. */
export interface StoredMeasurement extends StoredProfile {
  id: number;
  record: number;
  batch: number;
  name: string;
  structure: string;
  property: string;
  value: number;
  pH: number | null;
  fromCharge: number | null;
  atomIndex: number | null;
  kind: string | null;
  temperature: number | null;
  ionicStrength: number | null;
}

export type UnplacedMeasurement = Omit<StoredMeasurement, "id" | "record" | "batch">;
export type HeldMeasurement = Omit<StoredMeasurement, "profile" | "profileVersion">;

const ROWS_PER_STATEMENT = 1000;

export function* inStatements<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
  }
}

/** What a library holds, as a write that has locked it sees it. */
export class HeldMeasurements {
  constructor(
    private readonly transaction: Transaction,
    private readonly libraryId: string,
  ) {}

  /** The rows that have any of these values in a column, in the order of their ids. */
  async where<Column extends "id" | "inchiKey" | "batch">(
    column: Column,
    values: readonly StoredMeasurement[Column][],
  ): Promise<HeldMeasurement[]> {
    const pages: HeldMeasurement[][] = [];
    for (const some of inStatements([...new Set(values)])) {
      pages.push(
        await this.transaction.libraryMeasurement.findMany({
          where: { libraryId: this.libraryId, [column]: { in: some } },
          omit: { libraryId: true, profile: true, profileVersion: true },
        }),
      );
    }
    return pages.flat().sort((first, second) => first.id - second.id);
  }

  async batchSizes(): Promise<Map<number, number>> {
    const { libraryId, transaction } = this;
    const counts = await transaction.libraryMeasurement.groupBy({
      by: "batch",
      where: { libraryId },
      _count: true,
    });
    return new Map(counts.map(({ batch, _count }) => [batch, _count]));
  }
}

export async function insertMeasurements(
  database: Database,
  transaction: Transaction,
  libraryId: string,
  rows: readonly StoredMeasurement[],
): Promise<void> {
  for (const some of inStatements(rows)) {
    const cells = some.map((row) => [
      ...[row.id, row.record, row.batch, row.fromCharge, row.atomIndex],
      // As text, because SQLite reads only 15 digits of a number in JSON.
      ...[row.value, row.pH, row.temperature, row.ionicStrength].map((real) => real?.toString() ?? null),
      ...[row.name, row.structure, row.property, row.kind],
      ...[row.smiles, row.inchiKey, row.profileVersion, row.profile],
    ]);
    await transaction.$executeRaw`
      INSERT INTO "LibraryMeasurement" ("libraryId", "id", "record", "batch", "fromCharge", "atomIndex",
        "pKa", "pH", "temperature", "ionicStrength",
        "name", "structure", "property", "kind", "smiles", "inchiKey", "profileVersion", "profile")
      SELECT ${libraryId}, CAST(value->>0 AS INTEGER), CAST(value->>1 AS INTEGER), CAST(value->>2 AS INTEGER),
        CAST(value->>3 AS INTEGER), CAST(value->>4 AS INTEGER),
        CAST(value->>5 AS DOUBLE PRECISION), CAST(value->>6 AS DOUBLE PRECISION),
        CAST(value->>7 AS DOUBLE PRECISION), CAST(value->>8 AS DOUBLE PRECISION),
        value->>9, value->>10, value->>11, value->>12, value->>13, value->>14, value->>15, value->>16
      FROM ${database.jsonRows(cells)}`;
  }
}

import type { Database } from "./database.js";
import { PUBLIC_TENANT } from "./tenant-ids.js";

export type DatasetMeasurement = { name: string; structure: string } & (
  { pKa: number; fromCharge: number } | { property: "logD" | "logP"; value: number; pH: number | null }
);

export interface DatasetCredit {
  name: string;
  credit: string;
  licence: string;
  sources: string[];
}

export interface StoredDataset extends DatasetCredit {
  size: number;
  pulledAt: Date;
}

/** Public data sets. Every tenant may read them. */
export class Datasets {
  constructor(private readonly database: Database) {}

  /** Stores a set whole, in place of any earlier one of its name, or changes nothing. */
  async replace(
    { name, credit, licence, sources }: DatasetCredit,
    measurements: DatasetMeasurement[],
  ): Promise<void> {
    const tenantId = PUBLIC_TENANT;
    await this.database.prisma.$transaction(async ({ dataset, datasetMeasurement }) => {
      await dataset.deleteMany({ where: { tenantId, name } });
      await dataset.create({
        data: { tenantId, name, credit, licence, sources: sources.join("\n"), pulledAt: new Date() },
      });
      await datasetMeasurement.createMany({
        data: measurements.map((row, position) => ({
          ...("pKa" in row
            ? { name: row.name, structure: row.structure, value: row.pKa, fromCharge: row.fromCharge }
            : row),
          tenantId,
          datasetName: name,
          position,
        })),
      });
    });
  }

  async list(): Promise<StoredDataset[]> {
    const rows = await this.database.prisma.dataset.findMany({
      where: { tenantId: PUBLIC_TENANT },
      include: { _count: { select: { measurements: true } } },
      orderBy: { name: "asc" },
    });
    return rows.map(({ name, credit, licence, sources, pulledAt, _count }) => ({
      name,
      credit,
      licence,
      sources: sources.split("\n"),
      pulledAt,
      size: _count.measurements,
    }));
  }

  /** In their original order; empty if the set is not stored. */
  async measurementsOf(datasetName: string): Promise<DatasetMeasurement[]> {
    const rows = await this.database.prisma.datasetMeasurement.findMany({
      where: { tenantId: PUBLIC_TENANT, datasetName },
      orderBy: { position: "asc" },
    });
    return rows.map(({ name, structure, property, value, pH, fromCharge }) =>
      property === "logD" || property === "logP"
        ? { name, structure, property, value, pH }
        : { name, structure, pKa: value, fromCharge: fromCharge! },
    );
  }
}

import { parse } from "csv-parse/sync";
import { type MeasurementRow, readMeasurements } from "../formats/measurements/read-measurements.js";
import { skeletonKey } from "../measurements/measurement.js";
import { USUAL_PH } from "../measurements/partition.js";
import { curateInWorkers } from "../measurements/curate-in-workers.js";
import type { WorkerPool } from "../workers/pool.js";
import type { DatasetMeasurement, Datasets } from "../store/datasets.js";
import type { PartitionSet } from "./partition-sets.js";
import type { PublicSet } from "./public-sets.js";
import type { SourceFile } from "./published.js";
import { readSourceFile } from "./source-files.js";

/** Fetches public sets and stores them, with a charge step for every pKa. */
export class DatasetPuller {
  /** Several sets share a file. */
  private readonly files = new Map<string, Promise<Buffer>>();

  constructor(
    private readonly datasets: Datasets,
    private readonly pool: WorkerPool,
    /** Holds copies of the files; without it they are downloaded. */
    private readonly folder?: string,
  ) {}

  /** Stores the whole set and returns its size, or throws and leaves the database as it was. */
  async pull(set: PublicSet | PartitionSet): Promise<number> {
    const [measurements, otherFiles = []] =
      "property" in set
        ? [await this.partitionsOf(set), set.structureFile && [set.structureFile]]
        : [await this.pKasOf(set), set.stepFiles];
    const sources = [set.file, ...otherFiles].map(({ address }) => address);
    await this.datasets.replace({ ...set, sources }, measurements);
    return measurements.length;
  }

  private async partitionsOf({
    file,
    structureFile,
    property,
    columns,
  }: PartitionSet): Promise<DatasetMeasurement[]> {
    const tableOf = async (source: SourceFile) =>
      parse<Record<string, string>>(await this.bytesOf(source), { columns: true, trim: true, bom: true });
    const drawn = new Map(
      (structureFile ? await tableOf(structureFile) : []).map((row) => [Object.values(row)[0], row]),
    );
    return (await tableOf(file)).flatMap((row) => {
      if (row[columns.value] === "") return [];
      const name = columns.name ? row[columns.name] : "";
      const [structure, value] = [(drawn.get(name) ?? row)[columns.structure], Number(row[columns.value])];
      if (!structure || Number.isNaN(value))
        throw new Error(`${file.name} has a row with no structure or no number.`);
      return { name, structure, property, value, pH: property === "logD" ? USUAL_PH : null };
    });
  }

  private async pKasOf(set: PublicSet): Promise<DatasetMeasurement[]> {
    const { file, stepFiles = [] } = set;
    // By skeleton, because the files of one set differ in the stereochemistry that they draw.
    const drawnSteps = new Map<string, number | undefined>();
    for (const stepFile of stepFiles) {
      for (const { parent, fromCharge } of await this.curated(stepFile))
        drawnSteps.set(skeletonKey(parent.inchiKey), fromCharge);
    }
    return (await this.curated(file, set.part)).flatMap(({ parent, fromCharge: stated, kind, rows }) =>
      rows.map(({ name, structure, pKa }): DatasetMeasurement => {
        // These sets are monoprotic wherever they give only a type, so the step is the neutral form's own.
        const ofType = kind && parent.neutralCharge + (kind === "base" ? 1 : 0);
        const fromCharge =
          set.correctedSteps?.[name] ??
          (stepFiles.length > 0 ? drawnSteps.get(skeletonKey(parent.inchiKey)) : (stated ?? ofType));
        if (fromCharge === undefined) throw new Error(`${file.name} gives no charge step for ${name}.`);
        return { name, structure, pKa, fromCharge };
      }),
    );
  }

  private bytesOf(file: SourceFile): Promise<Buffer> {
    return this.files.getOrInsertComputed(file.address, () => readSourceFile(file, this.folder));
  }

  private async curated(file: SourceFile, part?: string) {
    const rows: MeasurementRow[] = [];
    for await (const row of readMeasurements([await this.bytesOf(file)], { fileName: file.name })) {
      if (row.problem !== undefined) throw new Error(`${file.name}, line ${row.line}: ${row.problem}`);
      if (!part || row.fields.some(([column, value]) => column === "dataset" && value === part))
        rows.push(row);
    }
    const { measurements, dropped } = await curateInWorkers(this.pool, rows);
    if (dropped.length > 0)
      throw new Error(`${file.name}, line ${dropped[0].row.line}: ${dropped[0].message}`);
    return measurements;
  }
}

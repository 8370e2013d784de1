import { type MeasurementRow, readMeasurements } from "../formats/measurements/read-measurements.js";
import { skeletonKey } from "../measurements/measurement.js";
import { curateInWorkers } from "../measurements/curate-in-workers.js";
import type { WorkerPool } from "../workers/pool.js";
import type { DatasetMeasurement, Datasets } from "../store/datasets.js";
import type { PublicSet, SourceFile } from "./public-sets.js";
import { readSourceFile } from "./source-files.js";

/** Fetches public sets and stores them with a charge step for every value. */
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
  async pull(set: PublicSet): Promise<number> {
    const { file, stepFiles = [] } = set;
    // By skeleton, because the files of one set differ in the stereochemistry that they draw.
    const drawnSteps = new Map<string, number | undefined>();
    for (const stepFile of stepFiles) {
      for (const { parent, fromCharge } of await this.curated(stepFile))
        drawnSteps.set(skeletonKey(parent.inchiKey), fromCharge);
    }
    const measurements = (await this.curated(file, set.part)).flatMap(
      ({ parent, fromCharge: stated, kind, rows }) =>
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
    await this.datasets.replace(
      { ...set, sources: [file, ...stepFiles].map(({ address }) => address) },
      measurements,
    );
    return measurements.length;
  }

  private async curated(file: SourceFile, part?: string) {
    const bytes = this.files.get(file.address) ?? readSourceFile(file, this.folder);
    this.files.set(file.address, bytes);
    const rows: MeasurementRow[] = [];
    for await (const row of readMeasurements([await bytes], { fileName: file.name })) {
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

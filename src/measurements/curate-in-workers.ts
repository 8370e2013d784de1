import { type Curation, mergeIdentified } from "./curate.js";
import { conditionsKey, type Measurement } from "./measurement.js";
import type { MeasuredParent } from "./tasks.js";
import type { WorkerPool } from "../workers/pool.js";

export type { MeasuredParent };

/** Enough to keep every worker busy, and few enough that the pool's queue stays short. */
const BULK_CHUNK = 512;

/** Applies `work` to one slice of `items` after another, and joins the results. */
export async function inChunks<Item, Result>(
  items: readonly Item[],
  work: (chunk: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BULK_CHUNK) {
    results.push(...(await work(items.slice(start, start + BULK_CHUNK))));
  }
  return results;
}

/** As `curate`, in the workers, but repeats must share the parent itself and their conditions. */
export async function curateInWorkers<Row extends Measurement>(
  pool: WorkerPool,
  rows: readonly Row[],
): Promise<Curation<Row, MeasuredParent>> {
  const identities = await inChunks(rows, (chunk) =>
    pool.run(
      "identifyMeasurement",
      chunk.map((row) => ({ ...row, fields: undefined })),
      "bulk",
    ),
  );
  return mergeIdentified(
    rows,
    identities.map((identity) =>
      identity instanceof Error ? { reason: "BAD_STRUCTURE", message: identity.message } : identity,
    ),
    ({ smiles }, row) => `${smiles} ${conditionsKey(row)}`,
  );
}

import { hasMolblock } from "../formats/record.js";
import type { Predictor } from "../prediction/predictor.js";
import type { Services } from "../prediction/services.js";
import { StoreError, type Store } from "../store/index.js";
import type { StoredJob } from "../store/jobs.js";
import { formatResults } from "../batch/writers/write-results.js";
import { pKaReport } from "../batch/reports/pka-report.js";
import { unpackChunk } from "./chunks.js";
import { settingsOf, type JobResult } from "./job.js";

export const DOWNLOAD_FORMATS = ["csv", "tsv", "xlsx", "sdf", "jsonl"] as const;
export type DownloadFormat = (typeof DOWNLOAD_FORMATS)[number];

/** Bounds the memory of a page whose records are very large. */
const PAGE_CHARACTERS = 20_000_000;

/** Up to `limit` consecutive results. It ends early at one that is not ready. */
export async function resultPage(store: Store, job: StoredJob, offset: number, limit: number) {
  const page: (JobResult & { index: number })[] = [];
  const { fieldNames } = settingsOf(job);
  let characters = 0;
  for await (const { first, content } of store.jobs.finishedChunks(job.id, offset)) {
    const results = unpackChunk<JobResult>(content, fieldNames).map((result, n) => ({
      ...result,
      index: first + n,
    }));
    page.push(...results.filter(({ index }) => index >= offset && index < offset + limit));
    characters += content.length;
    if (page.length === limit || characters > PAGE_CHARACTERS) break;
  }
  return page;
}

/** The results of a job that has ended as the text of a file, with the input's own columns. */
export function resultFile(
  services: Services,
  job: StoredJob,
  format: DownloadFormat,
  rowPerPKa = false,
): AsyncGenerator<string | Uint8Array> {
  const { columns, ...asked } = settingsOf(job);
  return formatResults(
    allResults(services, job, format),
    pKaReport({ ...asked, rowPerPKa }),
    format,
    columns,
  );
}

async function* allResults({ store, predictor }: Services, job: StoredJob, format: DownloadFormat) {
  for await (const results of storedResults(store, job)) {
    yield format === "sdf" ? await withLayouts(results, predictor) : results;
  }
}

/** All the results of a job that has ended, a chunk at a time. */
export async function* storedResults(store: Store, job: StoredJob): AsyncGenerator<JobResult[]> {
  const { fieldNames } = settingsOf(job);
  let count = 0;
  for await (const { size, content } of store.jobs.allFinishedChunks(job.id)) {
    yield unpackChunk<JobResult>(content, fieldNames);
    count += size;
  }
  // Ending quietly would pass off a part as the whole.
  if (count < job.done) throw new StoreError("NOT_FOUND", "The job was deleted during its download.");
}

/** Laying out SMILES takes as long as predicting them, so only a download that needs it pays for it. */
async function withLayouts(results: JobResult[], predictor: Predictor): Promise<JobResult[]> {
  const undrawn = results.filter(({ error, structure = "" }) => !error && !hasMolblock(structure));
  const structures = undrawn.map(({ structure = "" }) => structure);
  const molblocks = await predictor.pool.run("drawAsSent", structures, "bulk");
  const molblockOf = new Map(undrawn.map((result, position) => [result, molblocks[position]]));
  return results.map((result) => {
    const molblock = molblockOf.get(result);
    if (molblock instanceof Error)
      return { ...result, error: { code: molblock.code, message: molblock.message } };
    return molblock === undefined ? result : { ...result, molblock };
  });
}

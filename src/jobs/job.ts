import type { InputColumns } from "../formats/column-survey.js";
import { StoreError, type Store } from "../store/index.js";
import type { StoredJob } from "../store/jobs.js";
import type { Medium } from "../prediction/conditions.js";
import type { SolubilityOptions } from "../batch/reports/solubility-column.js";
import type { PKaValues, RecordResult } from "../batch/results.js";
import type { LibraryVersion } from "./library-copy.js";

/** A job of an earlier release has only its pH. */
export interface JobSettings extends Partial<Medium>, SolubilityOptions {
  readonly pH: number | readonly number[];
  readonly library?: string;
  /** Absent if version 0.2 accepted the job, which then uses the library as it is. */
  readonly libraryVersion?: LibraryVersion;
  readonly columns: InputColumns;
  /** As chunks.ts uses them. */
  readonly fieldNames?: readonly string[];
}

export type JobResult = RecordResult<PKaValues>;

export function settingsOf(job: { settings: string }): JobSettings {
  return JSON.parse(job.settings) as JobSettings;
}

/** Another tenant's job is refused in the same words as one that never was. */
export async function ownJob(store: Store, tenantId: string, id: string): Promise<StoredJob> {
  const job = await store.jobs.find(tenantId, id);
  if (!job)
    throw new StoreError("NOT_FOUND", "You have no job with this id. It may have expired or been deleted.");
  return job;
}

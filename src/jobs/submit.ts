import { setImmediate as nextTurn } from "node:timers/promises";
import { ColumnSurvey } from "../formats/column-survey.js";
import type { Layout } from "../formats/recognise.js";
import type { FileSource } from "../formats/lines.js";
import { openRecords, type ReadOptions } from "../formats/read-records.js";
import type { FileRecord } from "../formats/record.js";
import { RequestError } from "../errors.js";
import { checkPH, DEFAULT_PH } from "../prediction/limits.js";
import type { Services } from "../prediction/services.js";
import type { StoredJob } from "../store/jobs.js";
import { inBatches } from "../batch/result-batches.js";
import { openSource } from "../batch/prediction-source.js";
import { ownJob, type JobSettings } from "./job.js";

export const JOB_LIMITS = {
  records: 1_000_000,
  /** As stored, so after unzipping. Room for a million molblocks with their tags. */
  characters: 4_000_000_000,
  /** For each tenant. This is what bounds the queue. */
  unfinished: 50,
  nameLength: 255,
};

export interface JobRequest {
  readonly tenantId: string;
  readonly name?: string;
  readonly pH?: number;
  readonly library?: string;
}

interface Input extends Layout {
  readonly records: AsyncIterable<FileRecord> | Iterable<FileRecord>;
}

export function submitList(services: Services, request: JobRequest, structures: readonly string[]) {
  if (structures.length > JOB_LIMITS.records) throw tooLarge("records");
  function* records(): Generator<FileRecord> {
    for (const [position, structure] of structures.entries()) {
      yield { line: position + 1, name: "", fields: [["smiles", structure]], structure };
    }
  }
  return submit(services, request, () => ({ format: "smi", records: records() }));
}

export function submitFile(services: Services, request: JobRequest, file: FileSource, options: ReadOptions) {
  return submit(services, request, () => openRecords(file, { ...options, fileName: request.name }));
}

/** The job exists, on disk, once this resolves. If it rejects, nothing is kept. */
async function submit(
  services: Services,
  request: JobRequest,
  openInput: () => Input | Promise<Input>,
): Promise<StoredJob> {
  const { store } = services;
  const { tenantId, name = "", pH = DEFAULT_PH, library } = request;
  checkPH(pH);
  checkName(name);
  await checkRoom(services, tenantId);
  // An unknown library is refused now, and not after the job has waited its turn.
  await openSource(services, tenantId, library);

  const id = await store.jobs.begin(tenantId, name);
  try {
    const survey = await receive(services, id, await openInput());
    const settings: JobSettings = { pH, library, columns: survey.columns };
    await store.jobs.release(id, survey.count, JSON.stringify(settings));
  } catch (error) {
    // If the database is what failed, the runner's sweep removes the remains.
    await store.jobs.remove(id).catch(() => {});
    throw error;
  }
  return ownJob(store, tenantId, id);
}

async function receive({ store }: Services, id: string, input: Input): Promise<ColumnSurvey> {
  const survey = new ColumnSurvey(input);
  let characters = 0;
  for await (const records of inBatches(input.records)) {
    const chunk = { first: survey.count, size: records.length, content: JSON.stringify(records) };
    for (const record of records) survey.add(record);
    characters += chunk.content.length;
    if (survey.count > JOB_LIMITS.records) throw tooLarge("records");
    if (characters > JOB_LIMITS.characters) throw tooLarge("characters");
    await store.jobs.append(id, chunk);
    // SQLite writes without ever yielding to other requests.
    await nextTurn();
  }
  if (survey.count === 0) throw new RequestError("BAD_USER_INPUT", "The job has no structures.");
  return survey;
}

function checkName(name: string): void {
  if (name.length <= JOB_LIMITS.nameLength && !/[\p{Cc}\p{Cs}]/u.test(name)) return;
  const message = `A job's name may have at most ${JOB_LIMITS.nameLength} characters, and no control characters.`;
  throw new RequestError("BAD_USER_INPUT", message);
}

async function checkRoom({ store }: Services, tenantId: string): Promise<void> {
  const limit = JOB_LIMITS.unfinished;
  if ((await store.jobs.countUnfinished(tenantId)) < limit) return;
  const message = `You may have ${limit} unfinished jobs at a time. Wait for one to end, or cancel one.`;
  throw new RequestError("OVERLOADED", message, { limit, retryAfterSeconds: 30 });
}

function tooLarge(counted: "records" | "characters"): RequestError {
  const limit = JOB_LIMITS[counted];
  return new RequestError("LIMIT_EXCEEDED", `A job may have at most ${limit} ${counted}. Split it.`, {
    limit,
  });
}

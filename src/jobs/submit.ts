import { checkHasColumn, ColumnSurvey } from "../formats/column-survey.js";
import { findLayout, type Layout, type LayoutOptions } from "../formats/recognise.js";
import type { FileSource } from "../formats/lines.js";
import { openRecords, type ReadOptions } from "../formats/read-records.js";
import { FileError, type FileRecord } from "../formats/record.js";
import { RequestError } from "../errors.js";
import { onBehalfOf, type Services } from "../prediction/services.js";
import { PREDICTION_VERSION } from "../prediction/version.js";
import type { Chunk, StoredJob } from "../store/jobs.js";
import { type ConditionOptions, conditionsToReport } from "../batch/reports/report-conditions.js";
import { checkSolubilityOptions, type SolubilityOptions } from "../batch/reports/solubility-column.js";
import { inBatches } from "../batch/result-batches.js";
import { inTurns } from "../taking-turns.js";
import { learnFieldNames, packChunk, shareOfChunk } from "./chunks.js";
import { ownJob, type JobSettings } from "./job.js";
import { copyLibrary } from "./library-copy.js";
import type {} from "./tasks.js";

export const JOB_LIMITS = {
  records: 1_000_000,
  /** As stored, so after unzipping. Room for a million molblocks with their tags. */
  characters: 4_000_000_000,
  /** For each tenant. This is what bounds the queue. */
  unfinished: 50,
  nameLength: 255,
};

/** Each write waits for the disk, so chunks are stored several at a time. */
const BYTES_PER_WRITE = 250_000;
/** How far an upload can pass its quota before it is refused and removed. */
const WRITES_PER_QUOTA_CHECK = 16;
/** Characters in a file's first lines. Finding the header among more would hold up other requests. */
const SMALL_HEAD = 10_000;

export interface JobRequest extends ConditionOptions, SolubilityOptions {
  readonly tenantId: string;
  readonly name?: string;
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
  const { pool } = onBehalfOf({ tenantId: request.tenantId }, services).predictor;
  async function recognise(head: string[], asked: LayoutOptions): Promise<Layout> {
    if (head.reduce((sum, line) => sum + line.length, 0) <= SMALL_HEAD) return findLayout(head, asked);
    const [layout] = await pool.run("findLayout", [{ head, options: asked }]);
    if (layout instanceof Error) throw layout;
    if (typeof layout === "string") throw new FileError(layout);
    return layout;
  }
  return submit(services, request, () =>
    openRecords(file, { ...options, fileName: request.name }, recognise),
  );
}

/** The job exists, on disk, once this resolves. If it rejects, nothing is kept. */
async function submit(
  services: Services,
  request: JobRequest,
  openInput: () => Input | Promise<Input>,
): Promise<StoredJob> {
  const { store } = services;
  const { tenantId, name = "", library, solubility, solubilityPH } = request;
  const conditions = conditionsToReport(request);
  checkSolubilityOptions(request);
  const asked = { ...conditions[0], pH: conditions.map(({ pH }) => pH), library, solubility, solubilityPH };
  checkName(name);
  await checkRoom(services, tenantId);

  const id = await store.jobs.begin(tenantId, name);
  try {
    const libraryVersion =
      library === undefined ? undefined : await copyLibrary(services, tenantId, id, library);
    const { total, ...layout } = await receive(services, tenantId, id, await openInput());
    if (typeof solubility === "string") checkHasColumn(layout.columns, solubility);
    const settings = JSON.stringify({ ...asked, libraryVersion, ...layout } satisfies JobSettings);
    await store.quotas.check(tenantId, settings.length);
    await store.jobs.release(id, { total, settings, modelVersion: PREDICTION_VERSION });
  } catch (error) {
    // If the database is what failed, the runner's sweep removes the remains.
    await store.jobs.remove(id).catch(() => {});
    throw error;
  }
  return ownJob(store, tenantId, id);
}

async function receive({ store }: Services, tenantId: string, id: string, input: Input) {
  const survey = new ColumnSurvey(input);
  const fieldNames: string[] = [];
  const unwritten: Chunk[] = [];
  let [characters, written, writes] = [0, 0, 0];
  // A list, or a file that has already arrived, would be read without ever yielding to other requests.
  for await (const records of inBatches(inTurns(input.records), shareOfChunk)) {
    const first = survey.count;
    for (const record of records) {
      survey.add(record);
      learnFieldNames(fieldNames, record);
    }
    const content = packChunk(records, fieldNames);
    unwritten.push({ first, size: records.length, content });
    characters += content.length;
    if (survey.count > JOB_LIMITS.records) throw tooLarge("records");
    if (characters > JOB_LIMITS.characters) throw tooLarge("characters");
    if (characters - written < BYTES_PER_WRITE) continue;
    await store.jobs.append(id, unwritten.splice(0));
    written = characters;
    if (++writes % WRITES_PER_QUOTA_CHECK === 0) await store.quotas.check(tenantId);
  }
  if (survey.count === 0) throw new RequestError("BAD_USER_INPUT", "The job has no structures.");
  await store.jobs.append(id, unwritten);
  return { total: survey.count, columns: survey.columns, fieldNames };
}

function checkName(name: string): void {
  if (name.length <= JOB_LIMITS.nameLength && !/[\p{Cc}\p{Cs}]/u.test(name)) return;
  const message = `A job's name may have at most ${JOB_LIMITS.nameLength} characters, and no control characters.`;
  throw new RequestError("BAD_USER_INPUT", message);
}

async function checkRoom({ store }: Services, tenantId: string): Promise<void> {
  await store.quotas.check(tenantId);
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

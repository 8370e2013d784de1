import { Readable } from "node:stream";
import type { FileRecord } from "../formats/record.js";
import { isMoleculeError, unlessFailed } from "../errors.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import { nextTurn } from "../taking-turns.js";
import type { Report } from "./reports/report.js";
import type { RecordResult } from "./results.js";
import type { Source } from "./prediction-source.js";

/** One database read and write serve this many, unless they are so large that memory matters more. */
const BATCH = { records: 128, characters: 2_000_000 };

/** A batch is work for four workers. The spare ones run while others wait for the database. */
export const batchesAtOnce = ({ pool }: Predictor): number => 1 + Math.ceil(pool.size / 2);

/** A batch also ends once the `shareOf` its records adds up to 1. */
export async function* inBatches(
  records: AsyncIterable<FileRecord> | Iterable<FileRecord>,
  shareOf: (record: FileRecord) => number = () => 0,
): AsyncGenerator<FileRecord[]> {
  let batch: FileRecord[] = [];
  let [characters, shares] = [0, 0];
  for await (const record of records) {
    characters += record.error === undefined ? record.structure.length : 0;
    for (const [name, value] of record.fields) characters += name.length + value.length;
    shares += shareOf(record);
    if (batch.push(record) < BATCH.records && characters < BATCH.characters && shares < 1) continue;
    yield batch;
    [batch, characters, shares] = [[], 0, 0];
  }
  if (batch.length > 0) yield batch;
}

/** One result for each record, in order. */
export async function resultBatch<Values>(
  records: readonly FileRecord[],
  report: Report<Values>,
  source: Source,
): Promise<RecordResult<Values>[]> {
  const readable = records.filter((record) => record.error === undefined);
  const structures = readable.map(({ structure }) => structure);
  const predicted = await source.predict(structures);
  // Storing, describing and saving a batch each take milliseconds, and a server has lookups to answer in between.
  await nextTurn();
  const fields = readable
    .filter((_, position) => !isMoleculeError(predicted[position]))
    .map((record) => record.fields);
  const described = await unlessFailed(predicted, (molecules: Prediction[]) =>
    report.describe(molecules, source.predictor, fields),
  );
  await nextTurn();
  let next = 0;
  return records.map((record) => {
    const { line, name, fields } = record;
    if (record.error !== undefined)
      return { ...record, error: { code: "UNREADABLE_RECORD", message: record.error } };
    const values = described[next++];
    const result = isMoleculeError(values)
      ? { error: { code: values.code, message: values.message } }
      : values;
    return { line, name, fields, structure: record.structure, ...result };
  });
}

/** Results in the records' order. It reads only as far ahead as keeps every worker busy. */
export async function* resultBatches<Values>(
  records: AsyncIterable<FileRecord> | Iterable<FileRecord>,
  report: Report<Values>,
  source: Source,
): AsyncGenerator<RecordResult<Values>[]> {
  // One more, as a finished batch must wait for those before it.
  const concurrency = batchesAtOnce(source.predictor) + 1;
  yield* Readable.from(inBatches(records), { highWaterMark: 1 }).map(
    (batch: FileRecord[]) => resultBatch(batch, report, source),
    { concurrency },
  );
}

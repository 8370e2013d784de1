import { Readable } from "node:stream";
import { readRecords, type ReadOptions } from "../formats/read-records.js";
import type { FileRecord } from "../formats/record.js";
import type { Predictor } from "../prediction/predictor.js";
import { PUBLIC_TENANT } from "../store/index.js";
import { batchesAtOnce, inBatches } from "../batch/result-batches.js";
import { EXIT } from "./exit-codes.js";
import { problemLine } from "./printable.js";

/** Predicts a file's molecules for the public tenant, and names the records that fail. */
export async function preload(predictor: Predictor, file: string, options: ReadOptions): Promise<void> {
  let [stored, failed] = [0, 0];
  const predictBatch = async (batch: FileRecord[]) => {
    const structures = batch.flatMap((record) => (record.error === undefined ? [record.structure] : []));
    const results = (await predictor.predict(PUBLIC_TENANT, structures, "bulk")).values();
    for (const { line, name, error } of batch) {
      const result = error === undefined ? results.next().value : new Error(error);
      if (result instanceof Error) {
        failed++;
        console.error(problemLine(`line ${line}`, name, result.message));
      } else stored++;
    }
  };
  const concurrency = batchesAtOnce(predictor);
  await Readable.from(inBatches(readRecords(file, options))).forEach(predictBatch, { concurrency });
  console.log(`Preloaded as public: ${stored}. Failed: ${failed}.`);
  if (failed > 0) process.exitCode = EXIT.someRecordsFailed;
}

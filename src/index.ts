/// <reference lib="esnext.disposable" preserve="true" />
import type { FileSource } from "./formats/lines.js";
import { readRecords, type ReadOptions } from "./formats/read-records.js";
import type { FileRecord } from "./formats/record.js";
import {
  checkOptions,
  OPEN,
  type OpenOptions,
  PREDICT,
  type PredictOptions,
  PROTONATE,
  type ProtonateOptions,
  READ,
  WRITE,
  type WriteOptions,
} from "./library-options.js";
import { checkNodeVersion } from "./node-version.js";
import { Predictor } from "./prediction/predictor.js";
import type { Services } from "./prediction/services.js";
import { LOCAL_TENANT, openStore } from "./store/index.js";
import { type Conversion, convert } from "./batch/convert-file.js";
import { formReport } from "./batch/reports/form-report.js";
import { pKaReport } from "./batch/reports/pka-report.js";
import type { Report } from "./batch/reports/report.js";
import { resultBatches } from "./batch/result-batches.js";
import type { FormValues, PKaValues, RecordResult } from "./batch/results.js";
import { openSource } from "./batch/prediction-source.js";
import { workersForFiles } from "./workers/pool.js";

export type { Field, FileFormat } from "./formats/record.js";
export type * from "./batch/results.js";
export type { FileSource, OpenOptions, PredictOptions, ProtonateOptions, ReadOptions, WriteOptions };

export interface Counts {
  readonly records: number;
  readonly failed: number;
}

/** The pipeline and cache of the command line and the API, inside your own program. */
export class Protomer {
  private constructor(private readonly services: Services) {}

  /** Hold it with `await using`, or call `close` when you have finished, or the workers will keep your program alive. */
  static async open(options: OpenOptions = {}): Promise<Protomer> {
    checkNodeVersion();
    checkOptions(options, OPEN);
    const { databaseUrl, workers } = options;
    const store = await openStore(databaseUrl);
    return new Protomer({
      store,
      predictor: new Predictor({ cache: store.cache, ...workersForFiles(workers) }),
    });
  }

  /** pKa values for each SMILES or molblock, in order. A bad one has an `error`, and fails alone. */
  async predict(
    structures: readonly string[],
    options: PredictOptions = {},
  ): Promise<RecordResult<PKaValues>[]> {
    checkOptions(options, PREDICT);
    return Array.fromAsync(this.results(recordsOf(structures), pKaReport(options), options));
  }

  /** The forms of each SMILES or molblock at a pH, in order. A bad one has an `error`, and fails alone. */
  async protonate(
    structures: readonly string[],
    options: ProtonateOptions = {},
  ): Promise<RecordResult<FormValues>[]> {
    checkOptions(options, PROTONATE);
    return Array.fromAsync(this.results(recordsOf(structures), formReport(options), options));
  }

  /** As `predict`, for each record of a file. It reads as you iterate. */
  async *predictFile(
    input: FileSource,
    options: PredictOptions & ReadOptions = {},
  ): AsyncGenerator<RecordResult<PKaValues>> {
    checkOptions(options, PREDICT, READ);
    yield* this.results(readRecords(input, options), pKaReport(options), options);
  }

  /** As `protonate`, for each record of a file. It reads as you iterate. */
  async *protonateFile(
    input: FileSource,
    options: ProtonateOptions & ReadOptions = {},
  ): AsyncGenerator<RecordResult<FormValues>> {
    checkOptions(options, PROTONATE, READ);
    yield* this.results(readRecords(input, options), formReport(options), options);
  }

  /** Writes the file that `protomer predict` would. */
  async writePredictions(
    input: FileSource,
    output: string,
    options: PredictOptions & WriteOptions & { readonly rowPerPKa?: boolean } = {},
  ): Promise<Counts> {
    checkOptions(options, PREDICT, WRITE, { rowPerPKa: "boolean" });
    return this.write(input, output, (needs) => pKaReport({ ...options, ...needs }), options);
  }

  /** Writes the file that `protomer protonate` would. */
  async writeForms(
    input: FileSource,
    output: string,
    options: Omit<ProtonateOptions, "molblocks"> & WriteOptions = {},
  ): Promise<Counts> {
    checkOptions(options, PROTONATE, WRITE);
    return this.write(input, output, (needs) => formReport({ ...options, ...needs }), options);
  }

  async close(): Promise<void> {
    await this.services.predictor.close();
    await this.services.store.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private async *results<Values>(
    records: AsyncIterable<FileRecord> | FileRecord[],
    report: Report<Values>,
    { library }: PredictOptions,
  ): AsyncGenerator<RecordResult<Values>> {
    const source = await openSource(this.services, LOCAL_TENANT, library);
    for await (const batch of resultBatches(records, report, source)) yield* batch;
  }

  private async write<Values>(
    input: FileSource,
    output: string,
    report: Conversion<Values>["report"],
    options: PredictOptions & WriteOptions,
  ): Promise<Counts> {
    const counts = { records: 0, failed: 0 };
    const onBatch = (results: readonly RecordResult<Values>[]) => {
      counts.records += results.length;
      for (const result of results) {
        if (!result.error) continue;
        counts.failed++;
        options.onFailure?.(result);
      }
    };
    const source = await openSource(this.services, LOCAL_TENANT, options.library);
    await convert(source, {
      input,
      read: options,
      output,
      format: options.outputFormat,
      failedOutput: options.failedOutput,
      report,
      onBatch,
    });
    return counts;
  }
}

function recordsOf(structures: readonly string[]): FileRecord[] {
  if (!Array.isArray(structures) || structures.some((structure) => typeof structure !== "string")) {
    throw new TypeError("Expected an array of SMILES or molblocks, each a string.");
  }
  return structures.map((structure: string, position) => ({
    line: position + 1,
    name: "",
    fields: [],
    structure,
  }));
}

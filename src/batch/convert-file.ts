import { resolve } from "node:path";
import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { WriteStream } from "node:tty";
import { checkHasColumn } from "../formats/column-survey.js";
import { extensionOf, formatOfName } from "../formats/file-names.js";
import type { FileSource } from "../formats/lines.js";
import { openRecords, type ReadOptions } from "../formats/read-records.js";
import { holdsMolblocks } from "../formats/record.js";
import { isSameFile, writeWhole } from "../formats/write-file.js";
import { fitFor } from "./writers/fit-for-format.js";
import { checkHoldsHydrogens, type FormatNeeds, formatResults, needsOf } from "./writers/write-results.js";
import { surveyInput } from "./survey-input.js";
import type { Report } from "./reports/report.js";
import { resultBatches } from "./result-batches.js";
import { OUTPUT_FORMATS, type OutputFormat, type RecordResult } from "./results.js";
import type { Source } from "./prediction-source.js";

export interface Conversion<Values> {
  readonly input: FileSource;
  readonly read: ReadOptions;
  /** A path, or a stream, which is left open. */
  readonly output: string | Writable;
  /** By default the output's extension decides. Without one, forms keep the input's format and values are CSV. */
  readonly format?: OutputFormat;
  readonly report: (needs: FormatNeeds) => Report<Values>;
  /** A path for the records that fail, which a file of forms leaves out. */
  readonly failedOutput?: string;
  /** Takes the place of any format. */
  readonly display?: (results: readonly RecordResult<Values>[]) => string;
  /** Told of each batch as it is written. */
  readonly onBatch?: (results: readonly RecordResult<Values>[]) => void;
  /** Told the number of records before the first batch. A stream has none. */
  readonly onTotal?: (total?: number) => void;
}

/** Streams a file of structures into a file of results. */
export async function convert<Values>(source: Source, conversion: Conversion<Values>): Promise<void> {
  const { input, read, output, display, onBatch, onTotal } = conversion;
  const { failedOutput } = conversion;
  checkDistinct(input, output, failedOutput);
  const failedFormat = failedOutput === undefined ? undefined : formatOfFailures(failedOutput);
  const asked = conversion.format ?? (typeof output === "string" ? formatToWrite(output) : undefined);
  if (asked === "xlsx" && (output as WriteStream).isTTY) {
    throw new Error("A workbook cannot be shown in a terminal. Name a file to write it to.");
  }
  const file = await openRecords(input, read);
  const format = asked ?? usualFormat(conversion.report({}), file.format);
  const report = conversion.report(needsOf(format, file.format));
  checkHoldsHydrogens(report, format);
  const isTable = !display && !holdsMolblocks(format) && format !== "jsonl";
  const needs = {
    columns: isTable || (failedFormat ?? report.reads) !== undefined,
    total: onTotal !== undefined,
  };
  const { records, columns, total } = await surveyInput(file, input, read, needs);
  if (report.reads !== undefined) checkHasColumn(columns, report.reads);
  onTotal?.(total);

  const quickest = (report.isUnkeyed && format !== "jsonl" && source.unkeyed) || source;
  const failures: RecordResult<Values>[] = [];
  async function* batches() {
    for await (const results of fitFor(format, resultBatches(records, report, quickest))) {
      if (failedFormat) failures.push(...results.filter(({ error }) => error));
      yield results;
      onBatch?.(results);
    }
  }
  async function* text() {
    if (display) for await (const results of batches()) yield display(results);
    else yield* formatResults(batches(), report, format, columns);
  }
  await (typeof output === "string" ? writeWhole(output, text()) : pipeline(text(), output, { end: false }));
  if (failedOutput !== undefined && failedFormat) {
    const asSent = { ...report, columns: [], otherColumns: [], replacesStructure: false };
    await writeWhole(failedOutput, formatResults(Readable.from([failures]), asSent, failedFormat, columns));
  }
}

function checkDistinct(input: FileSource, ...outputs: unknown[]): void {
  const paths = outputs.filter((output) => typeof output === "string");
  const overwriting = paths.find((path) => typeof input === "string" && isSameFile(input, path));
  if (overwriting) throw new Error(`${overwriting} is the input, and will not be overwritten.`);
  if (paths.length > 1 && resolve(paths[0]) === resolve(paths[1])) {
    throw new Error("The records that fail need a file of their own.");
  }
}

function formatOfFailures(path: string): OutputFormat {
  const format = formatToWrite(path) ?? "csv";
  if (format !== "smi" && format !== "mol2") return format;
  throw new Error(
    `A .${format} file has no place for a record that failed. Name a CSV or SDF file for those.`,
  );
}

function usualFormat(
  { replacesStructure, addsHydrogens }: Report<unknown>,
  input: OutputFormat,
): OutputFormat {
  if (addsHydrogens && !holdsMolblocks(input)) return "sdf";
  return replacesStructure && input !== "xlsx" ? input : "csv";
}

/** A name that promises some other format is refused, because the next program would trust it. */
function formatToWrite(path: string): OutputFormat | undefined {
  const extension = extensionOf(path);
  const format = ["json", "jsonl", "ndjson"].includes(extension) ? "jsonl" : formatOfName(path);
  if (format || !extension) return format;
  throw new Error(
    `Cannot write a .${extension} file. End the name in one of ${OUTPUT_FORMATS.join(", ")}, or give the format.`,
  );
}

import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { WriteStream } from "node:tty";
import { findNamedColumn, listColumns, quote } from "../formats/columns.js";
import { extensionOf, formatOfName } from "../formats/file-names.js";
import type { FileSource } from "../formats/lines.js";
import { openRecords, type ReadOptions } from "../formats/read-records.js";
import { FileError, holdsMolblocks } from "../formats/record.js";
import { isSameFile, writeWhole } from "../formats/write-file.js";
import { checkHoldsHydrogens, formatResults } from "./writers/write-results.js";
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
  readonly report: (molblocks: boolean) => Report<Values>;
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
  if (typeof input === "string" && typeof output === "string" && isSameFile(input, output)) {
    throw new Error(`${output} is the input, and will not be overwritten.`);
  }
  const asked = conversion.format ?? (typeof output === "string" ? formatToWrite(output) : undefined);
  if (asked === "xlsx" && (output as WriteStream).isTTY) {
    throw new Error("A workbook cannot be shown in a terminal. Name a file to write it to.");
  }
  const file = await openRecords(input, read);
  const format = asked ?? usualFormat(conversion.report(false), file.format);
  // A pose must survive in JSON too.
  const report = conversion.report(
    holdsMolblocks(format) || (format === "jsonl" && holdsMolblocks(file.format)),
  );
  checkHoldsHydrogens(report, format);
  const needs = {
    columns: !display && !holdsMolblocks(format) && format !== "jsonl",
    total: onTotal !== undefined,
  };
  const { records, columns, total } = await surveyInput(file, input, read, needs);
  if (report.reads && needs.columns && !columns.isOpen && findNamedColumn(columns.names, report.reads) < 0) {
    throw new FileError(
      `There is no column ${quote(report.reads)}. The file has ${listColumns(columns.names)}.`,
    );
  }
  onTotal?.(total);

  async function* batches() {
    for await (const results of resultBatches(records, report, source)) {
      yield results;
      onBatch?.(results);
    }
  }
  async function* text() {
    if (display) for await (const results of batches()) yield display(results);
    else yield* formatResults(batches(), report, format, columns);
  }
  await (typeof output === "string" ? writeWhole(output, text()) : pipeline(text(), output, { end: false }));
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

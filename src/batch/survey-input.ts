import { statSync } from "node:fs";
import { ColumnSurvey, type InputColumns } from "../formats/column-survey.js";
import type { FileSource } from "../formats/lines.js";
import { peek } from "../formats/peek.js";
import { openRecords, type ReadOptions, type RecordFile } from "../formats/read-records.js";
import type { FileRecord } from "../formats/record.js";
import { inBatches } from "./result-batches.js";

export interface Input {
  readonly records: AsyncIterable<FileRecord>;
  readonly columns: InputColumns;
  /** The number of records, if they were counted. */
  readonly total?: number;
}

/** How many batches of a stream decide its columns. */
const SURVEYED_BATCHES = 8;

/**
 * Looks ahead as far as the output needs. A table's header must name every tag of an SDF, its marks must suit
 * every row, and a progress bar needs a total, so a file may be read twice. A stream cannot be.
 */
export async function surveyInput(
  file: RecordFile,
  source: FileSource,
  options: ReadOptions,
  needs: { readonly columns: boolean; readonly total: boolean },
): Promise<Input> {
  const survey = new ColumnSurvey(file);
  const needsColumns = needs.columns && (survey.mayFindColumns || survey.columns.dialect !== undefined);
  if ((needsColumns || needs.total) && typeof source === "string" && statSync(source).isFile()) {
    for await (const record of file.records) survey.add(record);
    return {
      records: (await openRecords(source, options)).records,
      columns: survey.columns,
      total: survey.count,
    };
  }
  if (!needsColumns) return { records: file.records, columns: survey.columns };

  const enough = survey.mayFindColumns ? SURVEYED_BATCHES : 0;
  const { head, all } = await peek(inBatches(file.records), (batches) => batches.length > enough);
  for (const record of head.flat()) survey.add(record);
  async function* records(): AsyncGenerator<FileRecord> {
    for await (const batch of all) yield* batch;
  }
  const { columns } = survey;
  return {
    records: records(),
    columns: {
      ...columns,
      isOpen: columns.isOpen || head.length > SURVEYED_BATCHES,
    },
  };
}

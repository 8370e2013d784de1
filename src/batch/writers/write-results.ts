import { RequestError } from "../../errors.js";
import { type InputColumns, namedFields } from "../../formats/column-survey.js";
import { peek } from "../../formats/peek.js";
import { type FileFormat, holdsMolblocks } from "../../formats/record.js";
import { sdfRecord } from "../../formats/sdf/writer.js";
import type { Report } from "../reports/report.js";
import type { OutputFormat, RecordResult } from "../results.js";
import type { Writer } from "./carried.js";
import { molblockWriter } from "./molblocks.js";
import { smiWriter } from "./smiles.js";
import { delimitedWriter, resultTable } from "./table.js";

type Batches<Values> = AsyncIterable<readonly RecordResult<Values>[]>;

/** The text of a file of results, a batch at a time, or the bytes of a workbook. */
export async function* formatResults<Values>(
  batches: Batches<Values>,
  report: Report<Values>,
  format: OutputFormat,
  input: InputColumns,
): AsyncGenerator<string | Uint8Array> {
  // The header waits for the first results, so that a run which cannot start writes nothing.
  const { all } = await peek(batches, (head) => head.length > 0);
  if (format === "xlsx") return yield* workbook(all, report, input);
  const writer = await textWriter(report, format, input);
  let { header } = writer;
  for await (const results of all) {
    yield header + writer.write(results);
    header = "";
  }
  yield header;
}

/** The options of a report that its format decides. */
export interface FormatNeeds {
  readonly molblocks?: boolean;
  readonly addHydrogens?: true;
}

/** A pose must survive in JSON too, and MOL2 has no hydrogens but those that are drawn. */
export function needsOf(format: OutputFormat, input: FileFormat): FormatNeeds {
  const molblocks = holdsMolblocks(format) || (format === "jsonl" && holdsMolblocks(input));
  return format === "mol2" ? { molblocks, addHydrogens: true } : { molblocks };
}

/** Refuses a format that would silently leave out the hydrogens that were asked for. */
export function checkHoldsHydrogens(report: Report<unknown>, format: OutputFormat): void {
  if (!report.addsHydrogens || holdsMolblocks(format) || format === "jsonl") return;
  throw new RequestError(
    "BAD_USER_INPUT",
    `Hydrogens cannot be added to ${format}. Write SDF, MOL2 or JSON Lines.`,
  );
}

async function textWriter<Values>(
  report: Report<Values>,
  format: Exclude<OutputFormat, "xlsx">,
  input: InputColumns,
): Promise<Writer<Values>> {
  switch (format) {
    case "jsonl":
      return jsonWriter();
    case "smi":
      return smiWriter(report, input);
    case "sdf":
      return molblockWriter(report, input, { record: sdfRecord });
    case "mol2": {
      const { mol2Omission, mol2Record } = await import("../../formats/mol2/writer.js");
      return molblockWriter(report, input, { record: mol2Record, omission: mol2Omission });
    }
    default:
      return delimitedWriter(report, input, format);
  }
}

function jsonWriter<Values>(): Writer<Values> {
  const line = (result: RecordResult<Values>) =>
    `${JSON.stringify({ ...result, fields: Object.fromEntries(namedFields(result.fields)) })}\n`;
  return { header: "", write: (results) => results.map(line).join("") };
}

async function* workbook<Values>(batches: Batches<Values>, report: Report<Values>, input: InputColumns) {
  const { workbookBytes } = await import("../../formats/xlsx/writer.js");
  const { header, rowsOf } = resultTable(report, input);
  async function* rows() {
    for await (const results of batches) yield results.flatMap(rowsOf);
  }
  yield* workbookBytes(header, rows(), input.dialect?.hasDecimalComma, input.name);
}

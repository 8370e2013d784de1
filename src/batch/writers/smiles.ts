import { type InputColumns, namedFields } from "../../formats/column-survey.js";
import { findColumn, NAME_COLUMNS } from "../../formats/columns.js";
import { smiText } from "../../formats/delimited/writer.js";
import type { Report } from "../reports/report.js";
import type { RecordResult } from "../results.js";
import { carriedColumns, prefixed, titleOf, type Writer } from "./carried.js";

/** Every line must start with a structure, so a failed record has none. */
export function smiWriter<Values>(report: Report<Values>, input: InputColumns): Writer<Values> {
  const nameColumn = input.name ?? input.names[findColumn(input.names, NAME_COLUMNS)];
  const carried = carriedColumns(
    report,
    input,
    input.names.filter((name) => name !== input.structure && name !== nameColumn),
  );
  const rowsOf = (result: RecordResult<Values>): string[][] => {
    if (result.error) return [];
    const fields = namedFields(result.fields);
    const others = carried.map(([, cell]) => cell(fields, result));
    return report
      .rows(result)
      .map((row) => [row.smiles ?? "", titleOf(result.name, result, row), ...others, ...row.cells]);
  };
  const names = [
    input.structure ?? "smiles",
    nameColumn ?? "name",
    ...carried.map(([name]) => name),
    ...prefixed(report.columns),
  ];
  return {
    header: input.format === "smi" && input.hasHeader ? smiText([names]) : "",
    write: (results) => smiText(results.flatMap(rowsOf)),
  };
}

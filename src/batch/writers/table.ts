import { distinctNames, type InputColumns, namedFields } from "../../formats/column-survey.js";
import { columnKey } from "../../formats/columns.js";
import { tableText, withDecimalComma } from "../../formats/delimited/writer.js";
import type { OutputRow, Report } from "../reports/report.js";
import type { RecordResult } from "../results.js";
import { carriedColumns, ERROR_COLUMN, INPUT_COLUMN, prefixed, type Writer } from "./carried.js";

/** The input's columns and then the report's, whose cells pass through `spell`. */
export function resultTable<Values>(
  report: Report<Values>,
  input: InputColumns,
  spell = (cell: string) => cell,
) {
  const carried = carriedColumns(report, input, input.names);
  const { replacesStructure } = report;
  const { structure } = input;
  if (structure === undefined) {
    const hasNameTag = input.names.some((name) => columnKey(name) === "name");
    carried.unshift(
      hasNameTag
        ? ["title", (_, { structure }) => structure?.split("\n", 1)[0] ?? ""]
        : ["name", (_, { name }) => name],
    );
    if (replacesStructure) carried.unshift(["smiles", (_, __, row) => row?.smiles ?? ""]);
    // No other cell shows what a molblock that failed was.
    carried.push([
      INPUT_COLUMN,
      (_, result) => (result.error ? (result.structure ?? result.text ?? "") : ""),
    ]);
  } else if (replacesStructure) {
    carried[carried.findIndex(([name]) => name === structure)] = [
      structure,
      (_, __, row) => row?.molblock ?? row?.smiles ?? "",
    ];
    carried.push([INPUT_COLUMN, (fields) => fields.get(structure) ?? ""]);
  }
  const blanks = report.columns.map(() => "");
  const names = [...carried.map(([name]) => name), ...prefixed(report.columns), ERROR_COLUMN];
  return {
    // An SDF may have a tag called "smiles" or "title" of its own.
    header: distinctNames(names),
    rowsOf: (result: RecordResult<Values>): string[][] => {
      const fields = namedFields(result.fields);
      const start = (row?: OutputRow) => carried.map(([, cell]) => cell(fields, result, row));
      if (result.error) return [[...start(), ...blanks, result.error.message]];
      return report.rows(result).map((row) => [...start(row), ...row.cells.map(spell), ""]);
    },
  };
}

export function delimitedWriter<Values>(
  report: Report<Values>,
  input: InputColumns,
  format: "csv" | "tsv",
): Writer<Values> {
  const { dialect } = input;
  // Between commas, a decimal comma would suit no spreadsheet.
  const hasDecimalComma = dialect?.hasDecimalComma && (format === "tsv" || dialect.hasSemicolons);
  const { header, rowsOf } = resultTable(report, input, hasDecimalComma ? withDecimalComma : undefined);
  return {
    header: (dialect?.hasMark ? "\uFEFF" : "") + tableText([header], format, dialect),
    write: (results) => tableText(results.flatMap(rowsOf), format, dialect),
  };
}

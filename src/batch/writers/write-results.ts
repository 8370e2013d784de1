import { columnKey, findColumn, NAME_COLUMNS } from "../../formats/columns.js";
import { type InputColumns, namedFields } from "../../formats/column-survey.js";
import { type Field, hasMolblock } from "../../formats/record.js";
import { EMPTY_MOLBLOCK, sdfRecord } from "../../formats/sdf/writer.js";
import { smiText, tableText } from "../../formats/delimited/writer.js";
import { type OutputRow, type Report, RESULT_PREFIX } from "../reports/report.js";
import type { OutputFormat, RecordResult } from "../results.js";

/** The text in front of all results, and that of a batch. */
interface Writer<Values> {
  readonly header: string;
  write(results: readonly RecordResult<Values>[]): string;
}

/** A column of the input, or one made from it. `fields` are the record's, by distinct name. */
type Carried<Values> = readonly [
  name: string,
  cell: (fields: Map<string, string>, result: RecordResult<Values>, row?: OutputRow) => string,
];

/** The text of a file of results, a batch at a time. */
export async function* formatResults<Values>(
  batches: AsyncIterable<readonly RecordResult<Values>[]>,
  report: Report<Values>,
  format: OutputFormat,
  input: InputColumns,
): AsyncGenerator<string> {
  const writer =
    format === "jsonl"
      ? jsonWriter()
      : format === "sdf"
        ? sdfWriter(report, input)
        : format === "smi"
          ? smiWriter(report, input)
          : tableWriter(report, input, format);
  // The header waits for the first results, so that a run which cannot start writes nothing.
  let { header } = writer;
  for await (const results of batches) {
    yield header + writer.write(results);
    header = "";
  }
  yield header;
}

const prefixed = (names: readonly string[]): string[] => names.map((name) => RESULT_PREFIX + name);

/** The results of an earlier run give way to the new ones of the same name. */
function isCarried(report: Report<unknown>): (name: string) => boolean {
  const written = new Set(
    prefixed([...report.columns, "error", ...(report.replacesStructure ? ["input"] : [])]),
  );
  return (name) => !written.has(name);
}

function jsonWriter<Values>(): Writer<Values> {
  const line = (result: RecordResult<Values>) =>
    `${JSON.stringify({ ...result, fields: Object.fromEntries(namedFields(result.fields)) })}\n`;
  return { header: "", write: (results) => results.map(line).join("") };
}

function carriedColumns<Values>(
  report: Report<Values>,
  input: InputColumns,
  names: readonly string[],
): Carried<Values>[] {
  const columns = names
    .filter((name) => name === input.structure || isCarried(report)(name))
    .map((name): Carried<Values> => [name, (fields) => fields.get(name) ?? ""]);
  const known = new Set(input.names);
  const others: Carried<Values> = [
    `${RESULT_PREFIX}other_fields`,
    (fields) => {
      const rest = [...fields].filter(([name]) => !known.has(name));
      return rest.length > 0 ? JSON.stringify(Object.fromEntries(rest)) : "";
    },
  ];
  return input.isOpen ? [...columns, others] : columns;
}

function tableWriter<Values>(
  report: Report<Values>,
  input: InputColumns,
  format: "csv" | "tsv",
): Writer<Values> {
  const carried = carriedColumns(report, input, input.names);
  const { replacesStructure } = report;
  if (input.structure === undefined) {
    const hasNameTag = input.names.some((name) => columnKey(name) === "name");
    carried.unshift(
      hasNameTag
        ? ["title", (_, { structure }) => structure?.split("\n", 1)[0] ?? ""]
        : ["name", (_, { name }) => name],
    );
    if (replacesStructure) carried.unshift(["smiles", (_, __, row) => row?.smiles ?? ""]);
  } else if (replacesStructure) {
    const { structure } = input;
    carried[carried.findIndex(([name]) => name === structure)] = [
      structure,
      (_, __, row) => row?.molblock ?? row?.smiles ?? "",
    ];
    carried.push([`${RESULT_PREFIX}input`, (fields) => fields.get(structure) ?? ""]);
  }
  const blanks = report.columns.map(() => "");
  const rowsOf = (result: RecordResult<Values>): string[][] => {
    const fields = namedFields(result.fields);
    const start = (row?: OutputRow) => carried.map(([, cell]) => cell(fields, result, row));
    if (result.error) return [[...start(), ...blanks, result.error.message]];
    return report.rows(result).map((row) => [...start(row), ...row.cells, ""]);
  };
  return {
    header: tableText(
      [[...carried.map(([name]) => name), ...prefixed([...report.columns, "error"])]],
      format,
    ),
    write: (results) => tableText(results.flatMap(rowsOf), format),
  };
}

/** Every line must start with a structure, so a failed record has none. */
function smiWriter<Values>(report: Report<Values>, input: InputColumns): Writer<Values> {
  const nameColumn = input.names[findColumn(input.names, NAME_COLUMNS)];
  const carried = carriedColumns(
    report,
    input,
    input.names.filter((name) => name !== input.structure && name !== nameColumn),
  );
  const rowsOf = (result: RecordResult<Values>): string[][] => {
    if (result.error) return [];
    const fields = namedFields(result.fields);
    const others = carried.map(([, cell]) => cell(fields, result));
    return report.rows(result).map(({ smiles = "", cells }) => [smiles, result.name, ...others, ...cells]);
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

function sdfWriter<Values>(report: Report<Values>, input: InputColumns): Writer<Values> {
  const [columns, keeps] = [prefixed(report.columns), isCarried(report)];
  const isSdf = input.format === "sdf";
  const recordsOf = (result: RecordResult<Values>): string[] => {
    const { structure = "", name } = result;
    const sent = hasMolblock(structure) ? structure : undefined;
    const own = isSdf ? result.fields : [...namedFields(result.fields)].filter(([, value]) => value !== "");
    const carried = own.flatMap(([tag, value]): Field[] => {
      if (isSdf || tag !== input.structure) return keeps(tag) ? [[tag, value]] : [];
      return sent ? [] : [[report.replacesStructure ? `${RESULT_PREFIX}input` : tag, value]];
    });
    const title = isSdf || !name ? undefined : name;
    if (!result.error) {
      return report.rows(result).map(({ cells, molblock }) => {
        const tags = cells.flatMap((cell, column): Field[] => (cell ? [[columns[column], cell]] : []));
        return sdfRecord(molblock ?? sent ?? EMPTY_MOLBLOCK, [...carried, ...tags], title);
      });
    }
    // A file of forms goes on to docking, where a structure that was not protonated must not slip in.
    if (report.replacesStructure) return [];
    const tags: Field[] = [...carried, [`${RESULT_PREFIX}error`, result.error.message]];
    const isReadable = sent && result.error.code !== "INVALID_STRUCTURE";
    return [isReadable ? sdfRecord(sent, tags, title) : sdfRecord(EMPTY_MOLBLOCK, tags, name)];
  };
  return { header: "", write: (results) => results.flatMap(recordsOf).join("") };
}

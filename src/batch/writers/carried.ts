import type { InputColumns } from "../../formats/column-survey.js";
import { type OutputRow, type Report, RESULT_PREFIX } from "../reports/report.js";
import type { RecordResult } from "../results.js";

/** The text in front of all results, and that of a batch. */
export interface Writer<Values> {
  readonly header: string;
  write(results: readonly RecordResult<Values>[]): string;
}

/** A column of the input, or one made from it. `fields` are the record's, by distinct name. */
export type Carried<Values> = readonly [
  name: string,
  cell: (fields: Map<string, string>, result: RecordResult<Values>, row?: OutputRow) => string,
];

export const INPUT_COLUMN = `${RESULT_PREFIX}input`;
export const ERROR_COLUMN = `${RESULT_PREFIX}error`;

export const prefixed = (names: readonly string[]): string[] => names.map((name) => RESULT_PREFIX + name);

/** All that an earlier run of this report wrote gives way, or it would pass for values at the new conditions. */
export function isCarried(report: Report<unknown>, input: InputColumns): (name: string) => boolean {
  const writesInput = report.replacesStructure || input.structure === undefined;
  const written = new Set([
    ...prefixed([...report.columns, ...report.otherColumns]),
    ERROR_COLUMN,
    ...(writesInput ? [INPUT_COLUMN] : []),
  ]);
  return (name) => !written.has(name.replace(/_pH-?[\d.]+$/, ""));
}

export function carriedColumns<Values>(
  report: Report<Values>,
  input: InputColumns,
  names: readonly string[],
): Carried<Values>[] {
  const keeps = isCarried(report, input);
  const columns = names
    .filter((name) => name === input.structure || keeps(name))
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

/** Docking programs name their files by title, so each of a record's forms needs its own. */
export function titleOf(name: string, values: unknown, { titleSuffix }: OutputRow): string {
  return titleSuffix ? (name || (values as { inchiKey: string }).inchiKey) + titleSuffix : name;
}

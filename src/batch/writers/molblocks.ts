import { repairMolblock } from "../../chem/molfile/repair.js";
import { type InputColumns, namedFields } from "../../formats/column-survey.js";
import { quote } from "../../formats/columns.js";
import { type Field, hasMolblock, holdsMolblocks } from "../../formats/record.js";
import { EMPTY_MOLBLOCK } from "../../formats/sdf/writer.js";
import type { Report } from "../reports/report.js";
import type { RecordResult } from "../results.js";
import { ERROR_COLUMN, INPUT_COLUMN, isCarried, prefixed, titleOf, type Writer } from "./carried.js";

export interface MolblockFormat {
  /** Without `title`, the molblock keeps its own. */
  readonly record: (molblock: string, fields: readonly Field[], title?: string) => string;
  /** What stands for a record that failed, in a format that cannot hold one. */
  readonly omission?: (cause: string) => string;
}

/** For SDF and MOL2, whose records are a connection table with tags. */
export function molblockWriter<Values>(
  report: Report<Values>,
  input: InputColumns,
  { record, omission }: MolblockFormat,
): Writer<Values> {
  const [columns, keeps] = [prefixed(report.columns), isCarried(report, input)];
  const hasTags = holdsMolblocks(input.format);
  const recordsOf = (result: RecordResult<Values>): string[] => {
    const { structure = "", name } = result;
    const sent = hasMolblock(structure) ? structure : undefined;
    const own = hasTags ? result.fields : [...namedFields(result.fields)].filter(([, value]) => value !== "");
    const carried = own.flatMap(([tag, value]): Field[] => {
      if (hasTags || tag !== input.structure) return keeps(tag) ? [[tag, value]] : [];
      return sent ? [] : [[report.replacesStructure ? INPUT_COLUMN : tag, value]];
    });
    const title = (hasTags && input.name === undefined) || !name ? undefined : name;
    if (!result.error) {
      return report.rows(result).map((row) => {
        const tags = row.cells.flatMap((cell, column): Field[] => (cell ? [[columns[column], cell]] : []));
        const stem = title ?? (sent?.split("\n", 1)[0].trim() || name);
        const molblock = row.molblock ?? (sent ? repairMolblock(sent).molblock : EMPTY_MOLBLOCK);
        return record(molblock, [...carried, ...tags], row.titleSuffix ? titleOf(stem, result, row) : title);
      });
    }
    if (omission) return [omission(`line ${result.line} ${quote(name)}: ${result.error.message}`)];
    // A file of forms goes on to docking, where a structure that was not protonated must not slip in.
    if (report.replacesStructure) return [];
    const text: Field[] = result.text ? [[INPUT_COLUMN, result.text]] : [];
    const tags: Field[] = [...carried, ...text, [ERROR_COLUMN, result.error.message]];
    return [sent ? record(sent, tags, title) : record(EMPTY_MOLBLOCK, tags, name)];
  };
  return { header: "", write: (results) => results.flatMap(recordsOf).join("") };
}

import { InputError } from "../../chem/input-error.js";
import { fieldNames, findColumn, NAME_COLUMNS } from "../columns.js";
import { type Field, type FileRecord, MAX_RECORD_LENGTH, TOO_LONG } from "../record.js";
import { readTags } from "../sdf/reader.js";
import { isComment } from "../smiles/reader.js";
import { type Sections, toMolblock } from "./molblock.js";

const HEADING = /^\s*@<TRIPOS>(\w+)/i;
/** DOCK and ZINC put a record's name and scores above it, as `##########  Grid_Score:  -31.2`. */
const COMMENTED_FIELD = /^#{10}\s*(\S.*?):(?:\s+(.*))?$/;

const headingOf = (line: string): string | undefined => HEADING.exec(line)?.[1].toUpperCase();

function sectionsOf(lines: readonly string[]): Sections {
  const sections = new Map<string, string[]>();
  let open: string[] = [];
  for (const line of lines) {
    const heading = headingOf(line);
    if (heading) sections.set(heading, (open = []));
    // A title may start as a comment does.
    else if (!isComment(line) || (open.length === 0 && open === sections.get("MOLECULE"))) open.push(line);
  }
  return sections;
}

function toRecord(comments: string[], lines: string[], line: number, length: number): FileRecord {
  const sections = sectionsOf(lines);
  const fields = [
    ...comments.flatMap((comment): Field[] => {
      const [, name, value = ""] = COMMENTED_FIELD.exec(comment.trimEnd()) ?? [];
      return name ? [[name, value]] : [];
    }),
    // GOLD keeps its scores here, as the tags of an SDF.
    ...readTags(sections.get("COMMENT") ?? []),
  ];
  // Stars stand for no text.
  const title = sections.get("MOLECULE")?.[0]?.trim().replace(/^\*+$/, "") ?? "";
  const name = title || (fields[findColumn(fieldNames(fields), NAME_COLUMNS)]?.[1] ?? "");
  if (length > MAX_RECORD_LENGTH) return { line, name, fields, error: TOO_LONG };
  const broken = (error: string): FileRecord => ({ line, name, fields, error, text: lines.join("\n") });
  if (!sections.has("MOLECULE")) return broken('The text is not under a "@<TRIPOS>MOLECULE" line.');
  if (lines.filter((text) => headingOf(text) === "ATOM").length > 1) {
    return broken('The record holds several structures with no "@<TRIPOS>MOLECULE" line between them.');
  }
  try {
    return { line, name, fields, structure: toMolblock(title, sections) };
  } catch (error) {
    if (error instanceof InputError) return broken(error.message);
    throw error;
  }
}

/** Each record's structure is a molblock. The comments above a record are its own. */
export async function* readMol2(chunks: AsyncIterable<string[]>): AsyncGenerator<FileRecord> {
  let record = { comments: [] as string[], lines: [] as string[], start: 1, length: 0 };
  let comments: string[] = [];
  let lineNumber = 0;
  function* finished(): Generator<FileRecord> {
    const { lines, start, length } = record;
    if (length > MAX_RECORD_LENGTH || lines.some((line) => line.trim() && !isComment(line))) {
      yield toRecord(record.comments, lines, start, length);
    }
  }
  for await (const lines of chunks) {
    for (const line of lines) {
      lineNumber++;
      if (headingOf(line) === "MOLECULE") {
        yield* finished();
        [record, comments] = [{ comments, lines: [], start: lineNumber, length: 0 }, []];
      }
      if ((record.length += line.length + 1) > MAX_RECORD_LENGTH) continue;
      record.lines.push(line);
      if (isComment(line)) comments.push(line);
    }
  }
  yield* finished();
}

import { fieldNames, findColumn, NAME_COLUMN, NAME_COLUMNS } from "../columns.js";
import { type Field, type FileRecord, MAX_RECORD_LENGTH, TOO_LONG } from "../record.js";

/** Old files leave the version off the counts line. */
export const COUNTS_LINE = /^[ \d]{6,}.*V[23]000\s*$|^[ \d]{2}\d[ \d]{2}\d(?:[ \d]{3}){3,9} *$/;
export const END_OF_MOLBLOCK = /^M {1,2}END\s*$/;
const END_OF_RECORD = /^\$\$\$\$\s*$/;
const HEADER_LINES = 3;

function readTags(lines: string[]): Field[] {
  const tags: { name: string; values: string[] }[] = [];
  let inValue = false;
  for (const line of lines) {
    // Inside a value, ">10" and ">NH" are data; only a whole header line starts the next tag.
    const header: RegExpExecArray | null = (inValue ? /^>\s[^<]*<(.*)>/ : /^>[^<]*<(.*)>/).exec(line);
    if (header) tags.push({ name: header[1], values: [] });
    else if (line.trim()) tags.at(-1)?.values.push(line);
    inValue = header !== null || (inValue && line.trim() !== "");
  }
  return tags.map(({ name, values }) => [name, values.join("\n")]);
}

/** Editors add and strip blank lines, and a molblock's header is found only by counting lines. */
function alignHeader(lines: string[]): string[] {
  if (COUNTS_LINE.test(lines[HEADER_LINES] ?? "")) return lines;
  const counts = lines.findIndex((line) => COUNTS_LINE.test(line));
  if (counts < 0) return lines;
  if (counts < HEADER_LINES) return [...Array<string>(HEADER_LINES - counts).fill(""), ...lines];
  return lines.slice(counts - HEADER_LINES);
}

function toRecord(text: string[], line: number, length: number): FileRecord {
  const end = text.findIndex((row) => END_OF_MOLBLOCK.test(row));
  const molblock = alignHeader(end < 0 ? text : text.slice(0, end + 1));
  const data = text.slice(end + 1);
  const fields = readTags(data);
  const tag = (patterns: RegExp[]): string | undefined =>
    fields[findColumn(fieldNames(fields), patterns)]?.[1].trim();
  const name = (tag([NAME_COLUMN]) || molblock[0]?.trim() || tag(NAME_COLUMNS)) ?? "";
  const broken = (error: string): FileRecord => ({ line, name, fields, error });

  if (length > MAX_RECORD_LENGTH) return broken(TOO_LONG);
  if (end < 0) return broken('The record has no "M  END" line; it may be cut short.');
  if (data.some((row) => END_OF_MOLBLOCK.test(row))) {
    return broken('The record holds several structures with no "$$$$" line between them.');
  }
  return { line, name, fields, structure: `${molblock.join("\n")}\n` };
}

export async function* readSdf(chunks: AsyncIterable<string[]>): AsyncGenerator<FileRecord> {
  let text: string[] = [];
  let length = 0;
  let start = 1;
  let lineNumber = 0;
  const hasContent = (): boolean => length > MAX_RECORD_LENGTH || text.some((line) => line.trim() !== "");
  for await (const lines of chunks) {
    for (const line of lines) {
      lineNumber++;
      if (END_OF_RECORD.test(line)) {
        if (hasContent()) yield toRecord(text, start, length);
        [text, length, start] = [[], 0, lineNumber + 1];
      } else {
        length += line.length + 1;
        if (length <= MAX_RECORD_LENGTH) text.push(line);
      }
    }
  }
  if (hasContent()) yield toRecord(text, start, length);
}

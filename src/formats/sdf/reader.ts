import { fieldNames, findColumn, NAME_COLUMN, NAME_COLUMNS } from "../columns.js";
import { type Field, type FileRecord, MAX_RECORD_LENGTH, TOO_LONG } from "../record.js";

const ATOM_LINE = /^([ \d-]{5}\.\d{4}){3} \S/;
export const END_OF_MOLBLOCK = /^M {1,2}END\s*$/;
const END_OF_RECORD = /^\$\$\$\$\s*$/;
const HEADER_LINES = 3;

export function readTags(lines: readonly string[]): Field[] {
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

/** The oldest files give only two counts, and a title may be a number too: the line below tells them apart. */
export function isCountsLine(lines: readonly string[], position: number): boolean {
  const [line = "", next = ""] = [lines[position], lines[position + 1]];
  return (
    /^[ \d]{6,}.*V[23]000\s*$/.test(line) ||
    (/^[ \d]{2}\d[ \d]{2}\d[ \d]*$/.test(line) && ATOM_LINE.test(next))
  );
}

/** Before `M  END` was brought in, a molblock ended with its last bond. Undefined if it is cut short. */
function withEnd(text: string[]): string[] | undefined {
  if (text.some((row) => END_OF_MOLBLOCK.test(row))) return text;
  const counts = text.findIndex((_, position) => isCountsLine(text, position));
  if (counts < 0 || /V[23]000/.test(text[counts])) return undefined;
  let end = counts + 1 + Number(text[counts].slice(0, 3)) + Number(text[counts].slice(3, 6));
  if (!text[end - 1]?.trim()) return undefined;
  while (/^[^>\s]/.test(text[end] ?? "")) end++;
  return text.toSpliced(end, 0, "M  END");
}

/** Editors add and strip blank lines, and a molblock's header is found only by counting lines. */
function alignHeader(lines: string[]): string[] {
  if (isCountsLine(lines, HEADER_LINES)) return lines;
  const counts = lines.findIndex((_, position) => isCountsLine(lines, position));
  if (counts < 0) return lines;
  if (counts < HEADER_LINES) return [...Array<string>(HEADER_LINES - counts).fill(""), ...lines];
  return lines.slice(counts - HEADER_LINES);
}

function toRecord(lines: string[], line: number, length: number): FileRecord {
  const text = withEnd(lines) ?? lines;
  const end = text.findIndex((row) => END_OF_MOLBLOCK.test(row));
  const molblock = alignHeader(end < 0 ? text : [...text.slice(0, end), "M  END"]);
  const data = text.slice(end + 1);
  const fields = readTags(data);
  const tag = (patterns: RegExp[]): string | undefined =>
    fields[findColumn(fieldNames(fields), patterns)]?.[1].trim();
  const name = (tag([NAME_COLUMN]) || molblock[0]?.trim() || tag(NAME_COLUMNS)) ?? "";
  const broken = (error: string): FileRecord => ({ line, name, fields, error, text: lines.join("\n") });

  if (length > MAX_RECORD_LENGTH) return { line, name, fields, error: TOO_LONG };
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

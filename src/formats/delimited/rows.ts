import { type CsvError, parse } from "csv-parse/sync";
import { MAX_RECORD_LENGTH, TOO_LONG } from "../record.js";

/** A space stands for any run of white space, as in a .smi file. */
export type Delimiter = "\t" | "," | ";" | "|" | " ";

export interface Row {
  line: number;
  cells: string[];
  error?: string;
}

/** Room for a molblock in a cell. A quote still open after this many lines is taken for a stray one. */
const MAX_LINES_IN_ROW = 1000;

/** The cells of one row, or undefined if its quotes do not pair up. */
export function splitRow(text: string, delimiter: Delimiter): string[] | undefined {
  if (delimiter === " ") return text.trim().split(/\s+/);
  if (!text.includes('"')) return text.split(delimiter);
  try {
    // Across lines the quoting must be exact, or two stray quotes would swallow the rows between them.
    const rows: string[][] = parse(text, { delimiter, relax_quotes: !text.includes("\n") });
    return rows.length === 1 ? rows[0] : undefined;
  } catch (error) {
    if ((error as CsvError).code) return undefined;
    throw error;
  }
}

/** The row that starts at `lines[start]` and how many lines it takes. */
function takeRow(lines: string[], start: number, delimiter: Delimiter): Omit<Row, "line"> & { span: number } {
  let text = lines[start];
  if (text.length > MAX_RECORD_LENGTH) return { cells: [], error: TOO_LONG, span: 1 };
  let cells = splitRow(text, delimiter);
  if (cells) return { cells, span: 1 };

  const last = Math.min(lines.length, start + MAX_LINES_IN_ROW);
  let open = true;
  let end = start + 1;
  for (; open && end < last && text.length <= MAX_RECORD_LENGTH; end++) {
    text += `\n${lines[end]}`;
    open = lines[end].split('"').length % 2 === 1;
  }
  cells = open ? undefined : splitRow(text, delimiter);
  if (cells) return { cells, span: end - start };
  return { cells: lines[start].split(delimiter), error: "A quoted cell is never closed.", span: 1 };
}

/** Rows are cut here and not by a streaming CSV parser, which cannot resume after an unclosed quote. */
export async function* readRows(chunks: AsyncIterable<string[]>, delimiter: Delimiter): AsyncGenerator<Row> {
  let waiting: string[] = [];
  let line = 1;
  function* drain(atEnd: boolean): Generator<Row> {
    let start = 0;
    let unread = waiting.reduce((sum, text) => sum + text.length, 0);
    while (start < waiting.length) {
      const { span, ...row } = takeRow(waiting, start, delimiter);
      const mayCloseLater = waiting.length - start < MAX_LINES_IN_ROW && unread <= MAX_RECORD_LENGTH;
      if (row.error && mayCloseLater && !atEnd) break;
      yield { line, ...row };
      for (const end = start + span; start < end; start++) unread -= waiting[start].length;
      line += span;
    }
    waiting = waiting.slice(start);
  }
  for await (const lines of chunks) {
    waiting = waiting.concat(lines);
    yield* drain(false);
  }
  yield* drain(true);
}

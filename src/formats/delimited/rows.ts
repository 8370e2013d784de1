import { type CsvError, parse } from "csv-parse/sync";
import { MAX_RECORD_LENGTH, TOO_LONG } from "../record.js";
import { LIKE_SMILES } from "../smiles/likeness.js";
import { filled, type Row } from "../table/header.js";

/** A space stands for any run of white space, as in a .smi file. */
export type Delimiter = "\t" | "," | ";" | "|" | " ";

/** Room for a molblock in a cell. A quote still open after this many lines is taken for a stray one. */
const MAX_LINES_IN_ROW = 1000;

/** A word, with the CXSMILES block that belongs to it. */
const WORD = /\S+(?: +\|[^|\t]*\|(?=\s|$))?/g;

/** People type a lone quote for "as above", and programs that write TSV leave it bare. */
const isDitto = (cell: string): boolean => cell.trim() === '"';

/** The cells of one row, or undefined if its quotes do not pair up. */
function splitRow(text: string, delimiter: Delimiter): string[] | undefined {
  if (delimiter === " ") return text.trimStart().startsWith("#") ? [] : (text.match(WORD) ?? []);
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

/** Whether lines that one quoted cell could span are rows of their own. */
function areRows(lines: string[], delimiter: Delimiter): boolean {
  const [first, ...others] = lines.map((line) => line.split(delimiter));
  const last = others[others.length - 1];
  const isSmiles = (cell = "") => LIKE_SMILES.test(cell.trim());
  return first.some(
    (cell, column) =>
      (isDitto(cell) &&
        last.length === first.length &&
        isDitto(last[column]) &&
        (filled(last) > 2 || last.some((cell) => isSmiles(cell)))) ||
      (isSmiles(cell) && others.some((cells) => cells.length > 1 && isSmiles(cells[column]))),
  );
}

interface Taken extends Omit<Row, "line"> {
  /** How many lines the row takes. */
  span: number;
  /** Its quote may yet be closed by a line that has not been read. */
  isOpen?: boolean;
}

function takeRow(lines: string[], start: number, delimiter: Delimiter, width?: number): Taken {
  let text = lines[start];
  if (text.length > MAX_RECORD_LENGTH) return { cells: [], error: TOO_LONG, span: 1 };
  const whole = splitRow(text, delimiter);
  if (whole && (whole.length === width || !text.includes('"') || delimiter === " ")) {
    return { cells: whole, span: 1 };
  }
  const bare = text.split(delimiter);
  const hasOnlyDittos = bare.every((cell) => isDitto(cell) || !cell.startsWith('"'));
  if (whole) return { cells: hasOnlyDittos && bare.length === width ? bare : whole, span: 1 };

  const last = Math.min(lines.length, start + MAX_LINES_IN_ROW);
  let isOpen = true;
  let end = start + 1;
  for (; isOpen && end < last && text.length <= MAX_RECORD_LENGTH; end++) {
    text += `\n${lines[end]}`;
    isOpen = lines[end].split('"').length % 2 === 1;
  }
  const cells = isOpen ? undefined : splitRow(text, delimiter);
  if (cells && !areRows(lines.slice(start, end), delimiter)) return { cells, span: end - start };
  return {
    cells: bare,
    error: hasOnlyDittos ? undefined : "A quoted cell is never closed.",
    span: 1,
    isOpen,
  };
}

/** The rows of a file's first lines. */
export function rowsOf(lines: string[], delimiter: Delimiter): Row[] {
  const rows: Row[] = [];
  for (let start = 0; start < lines.length;) {
    const { cells, span } = takeRow(lines, start, delimiter);
    rows.push({ line: start + 1, cells });
    start += span;
  }
  return rows;
}

/** Rows are cut here and not by a streaming CSV parser, which cannot resume after an unclosed quote. */
export async function* readRows(
  chunks: AsyncIterable<string[]>,
  delimiter: Delimiter,
  width: number,
): AsyncGenerator<Row> {
  let waiting: string[] = [];
  let line = 1;
  function* drain(atEnd: boolean): Generator<Row> {
    let start = 0;
    let unread = waiting.reduce((sum, text) => sum + text.length, 0);
    while (start < waiting.length) {
      const { cells, error, span, isOpen } = takeRow(waiting, start, delimiter, width);
      const mayCloseLater = waiting.length - start < MAX_LINES_IN_ROW && unread <= MAX_RECORD_LENGTH;
      if (isOpen && mayCloseLater && !atEnd) break;
      yield { line, cells, error };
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

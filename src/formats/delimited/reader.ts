import { findColumn, findNamedColumn, NAME_COLUMNS, STRUCTURE_COLUMNS } from "../columns.js";
import { type Field, type FileRecord, hasMolblock } from "../record.js";
import { type Delimiter, readRows, splitRow } from "./rows.js";

export interface TableHeader {
  line: number;
  delimiter: Delimiter;
  columns: string[];
  /** The position of the structure in `columns`, and so in each record's fields. */
  structureColumn: number;
}

/** "Parent canonical SMILES" is a column; anything longer is a sentence. */
const MAX_WORDS_IN_NAME = 3;

const filled = (cells: string[]): number => cells.filter((cell) => cell.trim() !== "").length;

/**
 * Finds the row that names a structure column. A title above it may mention SMILES too, but splits
 * into fewer cells, so the widest such row wins; of equals, the first that has more than one name.
 */
export function findHeader(
  lines: string[],
  delimiters: readonly Delimiter[],
  structureName?: string,
): TableHeader | undefined {
  const candidates = lines.flatMap((text, position) =>
    delimiters.map((delimiter): TableHeader => {
      const columns = splitRow(text, delimiter)?.map((cell) => cell.trim()) ?? [];
      const structureColumn =
        structureName === undefined
          ? findColumn(columns, STRUCTURE_COLUMNS)
          : findNamedColumn(columns, structureName);
      return { line: position + 1, delimiter, columns, structureColumn };
    }),
  );
  const width = ({ columns }: TableHeader): number => (filled(columns) > 1 ? columns.length : 1);
  const words = (header: TableHeader): number => header.columns[header.structureColumn].split(/\s+/).length;
  return candidates
    .filter(({ structureColumn }) => structureColumn >= 0)
    .filter((header) => structureName !== undefined || words(header) <= MAX_WORDS_IN_NAME)
    .sort((a, b) => width(b) - width(a) || (width(a) > 1 ? 0 : words(a) - words(b)))[0];
}

export async function* readTable(
  chunks: AsyncIterable<string[]>,
  header: TableHeader,
): AsyncGenerator<FileRecord> {
  const { columns, delimiter, structureColumn } = header;
  const nameColumn = findColumn(columns, NAME_COLUMNS);
  for await (const { line, cells, error } of readRows(chunks, delimiter)) {
    if (line <= header.line || (!error && filled(cells) === 0)) continue;
    // Files joined end to end repeat their header.
    if (columns.every((column, position) => column === cells[position]?.trim())) continue;
    if (delimiter === " " && columns.length > 1) cells.push(cells.splice(columns.length - 1).join(" "));

    const fields = columns.map((column, position): Field => [column, cells[position] ?? ""]);
    const record = { line, name: cells[nameColumn]?.trim() ?? "", fields };
    const cell = cells[structureColumn] ?? "";
    // A molblock's first line may be blank.
    const structure = hasMolblock(cell) ? cell : cell.trim();
    if (error) yield { ...record, error };
    else if (filled(cells.slice(columns.length)) > 0) {
      yield {
        ...record,
        error: `The row has ${cells.length} cells but the header has ${columns.length}. Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`,
      };
    } else if (structure) yield { ...record, structure };
    else yield { ...record, error: "The structure cell is empty." };
  }
}

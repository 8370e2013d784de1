import { columnKey, findColumn, findNamedColumn, STRUCTURE_COLUMNS } from "../columns.js";
import { isStructure, LIKE_SMILES } from "../smiles/likeness.js";

export interface Row {
  /** Where it starts, counting from 1. */
  line: number;
  cells: string[];
  error?: string;
}

export interface TableHeader {
  /** 0 if the file has no header, and `columns` are made up. */
  line: number;
  columns: string[];
  /** The position of the structure in `columns`, and so in each record's fields. */
  structureColumn: number;
}

/** A way to read a table. Of two, the better has the higher `merits`, compared in order. */
export interface Reading {
  header: TableHeader;
  merits: number[];
}

/** How far down a header, or a molblock's counts line, is looked for. */
export const HEAD_LINES = 50;

/** "Parent canonical SMILES" is a column; anything longer is a sentence. */
const MAX_WORDS_IN_NAME = 3;

export const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== "").length;

export function best<Candidate extends Reading>(readings: Candidate[]): Candidate | undefined {
  const lead = (a: Reading, b: Reading) => a.merits.map((merit, n) => merit - b.merits[n]).find(Boolean) ?? 0;
  return readings.toSorted((a, b) => lead(b, a))[0];
}

/** Mistyped ones count too. */
const isMolecule = ({ cells }: Row, column: number): boolean => LIKE_SMILES.test(cells[column]?.trim() ?? "");

function structureColumnIn(columns: string[], wanted?: string): number {
  if (wanted !== undefined) return findNamedColumn(columns, wanted);
  const position = findColumn(columns, STRUCTURE_COLUMNS);
  return position >= 0 && columns[position].split(/\s+/).length <= MAX_WORDS_IN_NAME ? position : -1;
}

/**
 * Each row that could be the header. A title or a note may mention SMILES too, so the true header is the
 * one with the most structures under it, in rows of its own width.
 */
export function headerReadings(rows: readonly Row[], structureName?: string): Reading[] {
  const readings = rows.flatMap(({ line, cells }, position): Reading[] => {
    const columns = cells.map((cell) => cell.trim());
    const structureColumn = structureColumnIn(columns, structureName);
    if (structureColumn < 0) return [];
    const holding = (column: number, from: number) =>
      rows.slice(from).filter((row) => isStructure(row.cells[column]));
    const below = holding(structureColumn, position + 1);
    // A molecule that is named "smiles_1" has more structures beside it than under it.
    const isData = columns.some(
      (cell, column) => cell.length > 1 && isStructure(cell) && holding(column, 0).length > below.length,
    );
    if (isData) return [];
    const key = columnKey(columns[structureColumn]);
    const merits = [
      below.length,
      below.filter((row) => row.cells.length === columns.length).length,
      Number(filled(columns) > 1),
      rows.slice(position + 1).filter((row) => isMolecule(row, structureColumn)).length,
      -STRUCTURE_COLUMNS.findIndex((pattern) => pattern.test(key)),
    ];
    return [{ header: { line, columns, structureColumn }, merits }];
  });
  // Once a header has had its first molecule, the table has begun.
  const starts = readings.flatMap(({ header, merits }) => {
    const first = rows.find((row) => row.line > header.line && isMolecule(row, header.structureColumn));
    return first && merits.slice(0, 3).every(Boolean) ? [first.line] : [];
  });
  return readings.filter(({ header }) => starts.every((start) => header.line < start));
}

/** A table that starts with its first molecule. The first other column is taken for the name. */
export function headerlessReading(rows: readonly Row[]): Reading | undefined {
  const data = rows.filter(({ cells }) => filled(cells) > 0);
  const counts = (data[0]?.cells ?? []).map((cell, column) =>
    isStructure(cell) || LIKE_SMILES.test(cell.trim())
      ? data.filter(({ cells }) => isStructure(cells[column])).length
      : 0,
  );
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  if (most === 0) return undefined;
  const structureColumn = counts.indexOf(most);
  const widths = data.map(({ cells }) => cells.length).filter((width) => width > 1);
  const width = Math.max(structureColumn + 1, widths.length > 0 ? Math.min(...widths) : 2);
  const columns = Array.from({ length: width }, (_, column) => `column ${column + 1}`);
  columns[structureColumn === 0 ? 1 : 0] = "name";
  columns[structureColumn] = "smiles";
  return { header: { line: 0, columns, structureColumn }, merits: [most, widths.length] };
}

import { type Field, type FileRecord, MAX_RECORD_LENGTH, TOO_LONG } from "../record.js";

/** A SMILES with its CXSMILES block, if any; then the rest of the line. */
const SMILES_AND_REST = /^(\S+(?: +\|[^|\t]*\|)?)\s?(.*)$/s;

const SMI_COLUMNS = ["smiles", "name"];

/** No SMILES starts with a triple bond. */
export const isComment = (line: string): boolean => line.trimStart().startsWith("#");

function toRecord(text: string, line: number): FileRecord {
  if (text.length > MAX_RECORD_LENGTH) return { line, name: "", fields: [], error: TOO_LONG };
  const [, structure, rest] = SMILES_AND_REST.exec(text.trim()) ?? ["", "", ""];
  const [name, ...others] = rest.split("\t").map((cell) => cell.trim());
  const fields = [structure, name, ...others].map((cell, position): Field => [
    SMI_COLUMNS[position] ?? `column ${position + 1}`,
    cell,
  ]);
  return { line, name, fields, structure };
}

/** Reads lines of a SMILES, white space and a name, with no header. Tabs set further columns apart. */
export async function* readSmi(chunks: AsyncIterable<string[]>): AsyncGenerator<FileRecord> {
  let line = 0;
  for await (const lines of chunks) {
    for (const text of lines) {
      line++;
      if (text.trim() && !isComment(text)) yield toRecord(text, line);
    }
  }
}

import { findColumn, NAME_COLUMNS } from "../columns.js";
import { type Field, type FileRecord, hasMolblock } from "../record.js";
import { isStructure } from "../smiles/likeness.js";
import { isComment } from "../smiles/reader.js";
import { filled, type Row, type TableHeader } from "./header.js";

/** One record for each row that is not blank, a title or the header. `delimiter` is what cut the cells. */
export async function* tableRecords(
  rows: AsyncIterable<Row> | Iterable<Row>,
  header: TableHeader,
  delimiter = "",
): AsyncGenerator<FileRecord> {
  const { columns, structureColumn } = header;
  const nameColumn = findColumn(columns, NAME_COLUMNS);
  const last = columns.length - 1;
  // As in a list of SMILES, the last column is then the rest of the line.
  const endsInText = (header.line === 0 || delimiter === " ") && structureColumn < last;

  function faultOf({ line, cells }: Row): string | undefined {
    if (line < header.line) return `The row is above the header, which is on line ${header.line}.`;
    if (endsInText || filled(cells.slice(columns.length)) === 0) return undefined;
    return `The row has ${cells.length} cells but the header has ${columns.length}. Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`;
  }

  for await (const row of rows) {
    const { line, cells } = row;
    const isTitle =
      line < header.line && !(isStructure(cells[structureColumn]) && filled(cells) > Math.min(last, 1));
    if (isTitle || line === header.line || (!row.error && filled(cells) === 0)) continue;
    if (header.line === 0 && structureColumn === 0 && isComment(cells[0] ?? "")) continue;
    // Files joined end to end repeat their header.
    if (columns.every((column, position) => column === (cells[position]?.trim() ?? ""))) continue;

    const fields = columns.map((column, position): Field => [column, cells[position] ?? ""]);
    if (filled(cells.slice(columns.length)) > 0) {
      fields[last] = [columns[last], cells.slice(last).join(delimiter)];
    }
    const record = { line, name: fields[nameColumn]?.[1].trim() ?? "", fields };
    const cell = cells[structureColumn] ?? "";
    // A molblock's first line may be blank.
    const structure = hasMolblock(cell) ? cell : cell.trim();
    const error = row.error ?? faultOf(row) ?? (structure ? undefined : "The structure cell is empty.");
    yield error === undefined ? { ...record, structure } : { ...record, error };
  }
}

import { type CellValue, writeXlsxStream } from "hucre/xlsx";
import { findColumn, NAME_COLUMNS } from "../columns.js";

/** Excel calls a workbook damaged if a cell has more. */
const MAX_CELL_LENGTH = 32_767;
const CUT = " […cut: too long for Excel]";

/** "007" and a long registry number are labels, which a number would not show as they are. */
const NUMBER = /^-?(0|[1-9]\d{0,10})(\.\d+)?(e-\d+)?$/;
const DATE = /^(19[1-9]|2\d\d)\d-\d\d-\d\d$/;

function cellOf(text: string, hasDecimalComma: boolean, isName: boolean): CellValue {
  const number = hasDecimalComma ? text.replace(",", ".") : text;
  // Compound 3.10 is not compound 3.1.
  if (NUMBER.test(number) && (!isName || /^\d+$/.test(text))) return Number(number);
  if (DATE.test(text) && new Date(text).toJSON()?.startsWith(text)) return new Date(text);
  return text.length > MAX_CELL_LENGTH ? text.slice(0, MAX_CELL_LENGTH - CUT.length) + CUT : text || null;
}

/** A workbook of one sheet. Text is stored as text, so no cell is ever a formula. */
export function workbookBytes(
  header: readonly string[],
  batches: AsyncIterable<readonly (readonly string[])[]>,
  hasDecimalComma = false,
  nameColumn?: string,
): AsyncIterable<Uint8Array> {
  const isName = header.map((name) => name === nameColumn || findColumn([name], NAME_COLUMNS) >= 0);
  async function* rows(): AsyncGenerator<CellValue[]> {
    for await (const batch of batches)
      for (const cells of batch)
        yield cells.map((cell, column) => cellOf(cell, hasDecimalComma, isName[column]));
  }
  const columns = header.map((name) => ({
    header: name,
    width: Math.min(40, Math.max(12, name.length + 2)),
  }));
  return writeXlsxStream(rows(), { name: "Protomer", columns, freezePane: { rows: 1 } });
}

import { unzipSync } from "fflate";
import { type CellValue, readXlsx, streamXlsxRows } from "hucre/xlsx";
import { findNamedColumn, listColumns, quote } from "../columns.js";
import { type Layout, noHeader } from "../recognise.js";
import { FileError, type FileRecord } from "../record.js";
import { best, HEAD_LINES, headerlessReading, headerReadings, type Row } from "../table/header.js";
import { tableRecords } from "../table/records.js";

/** A workbook cannot be read as it arrives, so it is held in memory, and a small one can unpack to any size. */
const LIMITS = { bytes: 300_000_000, sharedTextBytes: 50_000_000, cells: 10_000_000 };

const tooLarge = (what: string) =>
  new FileError(`The workbook has more than ${what}. Save the sheet as CSV.`);
const megabytes = (bytes: number) => `${bytes / 1e6} MB`;

async function gather(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    if ((length += chunk.length) > LIMITS.bytes) throw tooLarge(megabytes(LIMITS.bytes));
    parts.push(chunk);
  }
  return new Uint8Array(Buffer.concat(parts));
}

/** Reads only the archive's list of contents. The workbook's reader holds each part to the size stated there. */
function checkContents(archive: Uint8Array): void {
  const parts: { name: string; size: number; originalSize: number }[] = [];
  unzipSync(archive, { filter: (part) => !parts.push(part) });
  if (!parts.some(({ name }) => /^xl\/workbook.*\.xml$/i.test(name))) {
    throw new FileError(
      "This is a zip archive, but no .xlsx workbook. Unpack it, or save the sheet as .xlsx or CSV.",
    );
  }
  // An empty part packs to a few bytes, and the reader would take a size of 0 for no limit.
  const sizes = parts.map(({ size, originalSize }) => originalSize || (size > 64 ? Infinity : 0));
  if (sizes.reduce((sum, size) => sum + size) > LIMITS.bytes)
    throw tooLarge(`${megabytes(LIMITS.bytes)}, unpacked`);
  // Only worksheets are parsed as streams.
  const isLarge = ({ name }: { name: string }, part: number) =>
    sizes[part] > LIMITS.sharedTextBytes && !/^xl\/(worksheets|media|embeddings)\/[^/]*$/.test(name);
  if (parts.some(isLarge)) throw tooLarge(`${megabytes(LIMITS.sharedTextBytes)} of text`);
}

/** As Excel shows a cell that has no format: to 15 digits, so that 0.1 + 0.2 is 0.3. */
function textOf(value: CellValue): string {
  if (typeof value === "number") return String(Number(value.toPrecision(15)));
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (value instanceof Date) return value.toJSON()?.replace(/T00:00:00\.000Z|\.\d+Z/, "") ?? "";
  return value?.replaceAll("\r\n", "\n") ?? "";
}

async function readSheet(archive: Uint8Array, sheet: string, maxRows?: number): Promise<Row[]> {
  const rows: Row[] = [];
  let count = 0;
  for await (const { index, values } of streamXlsxRows(archive, { sheet, maxRows })) {
    if ((count += values.length) > LIMITS.cells) throw tooLarge(`${LIMITS.cells.toLocaleString("en")} cells`);
    // A cell that is only coloured is in the file too.
    const cells = values
      .slice(0, values.findLastIndex((value) => value !== null && value !== "") + 1)
      .map(textOf);
    if (cells.length > 0) rows.push({ line: index + 1, cells });
  }
  return rows;
}

/** Those that could be meant: the one that was named, or else all that are not hidden. */
async function sheetsToTry(archive: Uint8Array, wanted?: string): Promise<string[]> {
  const sheets: { name: string; hidden?: boolean; veryHidden?: boolean }[] = [];
  await readXlsx(archive, { sheets: (sheet) => !sheets.push(sheet) });
  if (wanted === undefined)
    return sheets.filter((sheet) => !sheet.hidden && !sheet.veryHidden).map(({ name }) => name);
  const names = sheets.map(({ name }) => name);
  const position = findNamedColumn(names, wanted);
  if (position < 0)
    throw new FileError(`No sheet is named ${quote(wanted)}. The workbook has: ${listColumns(names)}.`);
  return [names[position]];
}

interface Choices {
  readonly sheet?: string;
  readonly structureColumn?: string;
}

async function findTable(archive: Uint8Array, { sheet, structureColumn }: Choices) {
  const names = await sheetsToTry(archive, sheet);
  const heads: Row[][] = [];
  for (const name of names)
    heads.push(await readSheet(archive, name, names.length > 1 ? HEAD_LINES : undefined));
  const tables = heads.flatMap((rows, position) => {
    const head = rows.slice(0, HEAD_LINES);
    const reading =
      best(headerReadings(head, structureColumn)) ??
      (structureColumn === undefined ? headerlessReading(head) : undefined);
    return reading ? [{ ...reading, name: names[position], rows }] : [];
  });
  if (tables.length === 0) {
    throw noHeader(
      heads.flatMap((rows) => rows.slice(0, HEAD_LINES).map(({ cells }) => cells.join(", "))),
      structureColumn,
    );
  }
  // A sheet of notes may mention SMILES, but has none under that word.
  const holding = tables.filter(({ merits }) => merits[0] > 0);
  if (holding.length > 1) {
    throw new FileError(
      `The sheets ${listColumns(holding.map(({ name }) => name))} each hold structures. Say which sheet to read.`,
    );
  }
  const { header, name, rows } = holding[0] ?? tables[0];
  return { header, rows: names.length > 1 ? await readSheet(archive, name) : rows };
}

/** Reads the one sheet of an .xlsx workbook that holds structures. A record's line is its row. */
export async function openWorkbook(
  chunks: AsyncIterable<Uint8Array>,
  choices: Choices,
): Promise<Layout & { records: AsyncGenerator<FileRecord> }> {
  try {
    const archive = await gather(chunks);
    checkContents(archive);
    const { header, rows } = await findTable(archive, choices);
    // No delimiter can have strayed here, so a cell beyond the header is in a column that has no name.
    const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header.columns.length);
    if (width * rows.length > LIMITS.cells) throw tooLarge(`${LIMITS.cells.toLocaleString("en")} cells`);
    header.columns = Array.from({ length: width }, (_, column) => header.columns[column] ?? "");
    return { format: "xlsx", header, records: tableRecords(rows, header) };
  } catch (cause) {
    if (cause instanceof FileError) throw cause;
    throw new FileError(`The workbook is damaged: ${(cause as Error).message}.`, { cause });
  }
}

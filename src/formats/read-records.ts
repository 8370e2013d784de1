import { fieldNames, findNamedColumn, listColumns, quote } from "./columns.js";
import { readRows } from "./delimited/rows.js";
import { type FileSource, openBytes, TextFile } from "./lines.js";
import { peek } from "./peek.js";
import { findLayout, type Layout, type LayoutOptions } from "./recognise.js";
import { FileError, type FileRecord } from "./record.js";
import { readSdf } from "./sdf/reader.js";
import { readSmi } from "./smiles/reader.js";
import { HEAD_LINES } from "./table/header.js";
import { tableRecords } from "./table/records.js";

export interface ReadOptions extends LayoutOptions {
  /** The column or tag that names each record, if it is not the usual one. */
  nameColumn?: string;
  /** For a workbook in which several sheets hold structures. */
  sheet?: string;
  /** For text that is neither UTF-8 nor windows-1252 and has no byte-order mark, such as `shift_jis`. */
  encoding?: string;
}

export interface RecordFile extends Layout {
  /** Can be read once. Leaving the loop closes the file. */
  records: AsyncGenerator<FileRecord>;
  /** As the file spells it, if one was chosen. */
  nameColumn?: string;
  text?: Pick<TextFile, "needsMark">;
}

/** `findLayout`, wherever it runs. */
type Recogniser = (head: string[], options: LayoutOptions) => Layout | Promise<Layout>;

/** Enough of a line to recognise it, even for a table of thousands of descriptors. */
const HEAD_WIDTH = 200_000;
const ZIP_SIGNATURE = "PK\x03\x04";

/** A generator runs its clean-up only once it has started. */
async function abandon(items: AsyncGenerator<unknown>): Promise<void> {
  await items.next();
  await items.return(undefined);
}

async function readerOf({ format, header }: Layout, chunks: AsyncIterable<string[]>) {
  if (header?.delimiter) {
    return tableRecords(readRows(chunks, header.delimiter, header.columns.length), header, header.delimiter);
  }
  if (format === "mol2") return (await import("./mol2/reader.js")).readMol2(chunks);
  return format === "sdf" ? readSdf(chunks) : readSmi(chunks);
}

async function openText(text: TextFile, options: LayoutOptions, recognise: Recogniser): Promise<RecordFile> {
  const { head, all } = await peek(text.lines(), (chunks) => chunks.flat().length >= HEAD_LINES);
  const lines = head
    .flat()
    .slice(0, HEAD_LINES)
    .map((line) => line.slice(0, HEAD_WIDTH));
  try {
    const layout = await recognise(lines, options);
    return { ...layout, text, records: await readerOf(layout, all) };
  } catch (error) {
    await abandon(all);
    throw error;
  }
}

/** Not every record of an SDF need have the tag, so a few are asked before it is called unknown. */
async function namedBy(wanted: string, file: RecordFile): Promise<RecordFile> {
  const { head, all } = await peek(file.records, (records) => records.length >= HEAD_LINES);
  const names = [...new Set(file.header?.columns ?? head.flatMap(({ fields }) => fieldNames(fields)))];
  const nameColumn = names[findNamedColumn(names, wanted)] as string | undefined;
  if (nameColumn === undefined) {
    await abandon(all);
    throw new FileError(
      `No column or tag is named ${quote(wanted)}. The file has: ${listColumns(names) || "none"}.`,
    );
  }
  async function* records(): AsyncGenerator<FileRecord> {
    for await (const record of all) {
      const name = record.fields.find(([column]) => column === nameColumn)?.[1].trim();
      yield { ...record, name: name ?? record.name };
    }
  }
  return { ...file, nameColumn, records: records() };
}

/** Opens a file of any format that is read, gzipped or not. Throws FileError if nothing can be read from it. */
export async function openRecords(
  source: FileSource,
  options: ReadOptions = {},
  recognise: Recogniser = findLayout,
): Promise<RecordFile> {
  const opened = await openBytes(source);
  const fileName = options.fileName ?? (typeof source === "string" ? source : undefined);
  const file =
    opened.signature === ZIP_SIGNATURE
      ? await (await import("./xlsx/reader.js")).openWorkbook(opened.bytes, options)
      : await openText(new TextFile(opened, options.encoding), { ...options, fileName }, recognise);
  return options.nameColumn === undefined ? file : namedBy(options.nameColumn, file);
}

/** Every record of a file, in order: its structure and fields, or why it could not be read. */
export async function* readRecords(
  source: FileSource,
  options: ReadOptions = {},
): AsyncGenerator<FileRecord> {
  yield* (await openRecords(source, options)).records;
}

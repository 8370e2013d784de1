import { quote } from "./columns.js";
import { findLayout, type Layout, type LayoutOptions } from "./recognise.js";
import { type FileSource, peek, readLines } from "./lines.js";
import { FileError, type FileRecord } from "./record.js";
import { readSdf } from "./sdf/reader.js";
import { readSmi } from "./smiles/reader.js";
import { readTable } from "./delimited/reader.js";

export interface ReadOptions extends LayoutOptions {
  /** For text that is not UTF-8 and has no byte-order mark, such as `windows-1252`. */
  encoding?: string;
}

export interface RecordFile extends Layout {
  /** Can be read once. Leaving the loop closes the file. */
  records: AsyncGenerator<FileRecord>;
}

/** How far down a header, or a molblock's counts line, is looked for. */
const HEAD_LINES = 50;
/** Enough of a line to recognise it, even for a table of thousands of descriptors. */
const HEAD_WIDTH = 200_000;

const UNDECODABLE =
  "is not valid UTF-8. Save the file as UTF-8, or name its encoding (such as windows-1252).";

/** Damaged text is refused, because it would be carried into the output and the library as it is. */
async function* refuseUndecodable(records: AsyncIterable<FileRecord>): AsyncGenerator<FileRecord> {
  for await (const record of records) {
    const { line, name, fields } = record;
    const damaged = [name, ...fields.flat()].find((text) => text.includes("\uFFFD"));
    yield damaged && !record.error
      ? { line, name, fields, error: `${quote(damaged)} ${UNDECODABLE}` }
      : record;
  }
}

function chooseReader(
  { format, header }: Layout,
  chunks: AsyncIterable<string[]>,
): AsyncGenerator<FileRecord> {
  if (!header) return format === "sdf" ? readSdf(chunks) : readSmi(chunks);
  const damaged = header.columns.find((column) => column.includes("\uFFFD"));
  if (damaged) throw new FileError(`The column name ${quote(damaged)} ${UNDECODABLE}`);
  return readTable(chunks, header);
}

/** Opens a .smi, CSV, TSV or SDF file, gzipped or not. Throws FileError if nothing can be read from it. */
export async function openRecords(source: FileSource, options: ReadOptions = {}): Promise<RecordFile> {
  const { head, all } = await peek(
    readLines(source, options.encoding),
    (chunks) => chunks.flat().length >= HEAD_LINES,
  );
  const lines = head
    .flat()
    .slice(0, HEAD_LINES)
    .map((line) => line.slice(0, HEAD_WIDTH));
  const fileName = options.fileName ?? (typeof source === "string" ? source : undefined);
  try {
    const layout = findLayout(lines, { ...options, fileName });
    return { ...layout, records: refuseUndecodable(chooseReader(layout, all)) };
  } catch (error) {
    // A generator runs its clean-up only once it has started.
    await all.next();
    await all.return(undefined);
    throw error;
  }
}

/** Every record of a file, in order: its structure and fields, or why it could not be read. */
export async function* readRecords(
  source: FileSource,
  options: ReadOptions = {},
): AsyncGenerator<FileRecord> {
  yield* (await openRecords(source, options)).records;
}

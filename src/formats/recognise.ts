import { quote } from "./columns.js";
import { type Delimiter, rowsOf } from "./delimited/rows.js";
import { formatOfName } from "./file-names.js";
import { FileError, type FileFormat } from "./record.js";
import { END_OF_MOLBLOCK, isCountsLine } from "./sdf/reader.js";
import { isComment } from "./smiles/reader.js";
import { best, headerlessReading, headerReadings, type TableHeader } from "./table/header.js";
import { holdsInchi, NOT_INCHI, refuseIdentifiers, refuseUnsupported } from "./unsupported.js";

export interface Layout {
  format: FileFormat;
  /** Only a table has one. A workbook's has no delimiter. */
  header?: TableHeader & { delimiter?: Delimiter };
}

export interface LayoutOptions {
  /** By default the content decides. */
  format?: FileFormat;
  /** For a stream: the name that it had as a file. */
  fileName?: string;
  /** For tables whose structure column has none of the usual names. */
  structureColumn?: string;
}

type DelimitedHeader = TableHeader & { delimiter: Delimiter };

const isContent = (line: string): boolean => line.trim() !== "" && !isComment(line);
const isTable = (format?: FileFormat): boolean => format === "csv" || format === "tsv" || format === "xlsx";

function findHeader(
  head: string[],
  named?: FileFormat,
  structureColumn?: string,
): DelimitedHeader | undefined {
  const delimiters: Delimiter[] = named === "tsv" ? ["\t", ",", ";", "|"] : [",", "\t", ";", "|"];
  const firstLine = head.findIndex(isContent) + 1;
  const found = best(
    [...delimiters, ...(isTable(named) ? [] : [" " as const])].flatMap((delimiter) =>
      headerReadings(rowsOf(head, delimiter), structureColumn)
        .filter(({ header }) => delimiter !== " " || header.line === firstLine)
        // Uncut, a line of a list would be one cell, and "CCO smiles_1" the name of a column.
        .filter(
          ({ header, merits }) =>
            isTable(named) || delimiter === " " || header.columns.length > 1 || merits[0] > 0,
        )
        .map((reading) => ({ ...reading, delimiter })),
    ),
  );
  if (!found) return undefined;
  const { header, delimiter } = found;
  const isList = !isTable(named) && header.columns.length === 1 && !/\s/.test(header.columns[0]);
  return { ...header, delimiter: isList ? " " : delimiter };
}

/** Undefined for a plain list of SMILES, which has a reader of its own. */
function assumeHeader(head: string[], named?: FileFormat): DelimitedHeader | undefined {
  const lines = head.filter(isContent);
  const found = best(
    (["\t", ",", ";"] as const).flatMap((delimiter) => {
      const reading = headerlessReading(rowsOf(lines, delimiter));
      return reading ? [{ ...reading, delimiter }] : [];
    }),
  );
  if (!found) return undefined;
  const { header, merits, delimiter } = found;
  if (merits[1] === 0)
    return isTable(named) ? { ...header, delimiter: named === "tsv" ? "\t" : "," } : undefined;
  const isList = !isTable(named) && delimiter === "\t" && header.structureColumn === 0;
  return isList ? undefined : { ...header, delimiter };
}

function isSdf(head: string[], structureColumn?: string): boolean {
  const molblock = head.findIndex(
    (line, position) => isCountsLine(head, position) || END_OF_MOLBLOCK.test(line),
  );
  if (molblock < 0 || /^\$(RXN|RDFILE)/.test(head[0])) return false;
  const above = head.slice(0, molblock);
  const isInQuotedCell =
    above.join().split('"').length % 2 === 0 && findHeader(above, "csv", structureColumn);
  return !isInQuotedCell;
}

export function noHeader(firstRows: readonly string[], structureColumn?: string): FileError {
  const wanted =
    structureColumn === undefined ? 'a structure column, such as "smiles"' : quote(structureColumn);
  const advice = firstRows.some(holdsInchi)
    ? NOT_INCHI
    : "Add a header, or say which column holds the structures. Compounds are not looked up by name.";
  return new FileError(
    `No header row names ${wanted}. The file starts with ${quote(firstRows[0] ?? "")}. ${advice}`,
  );
}

/** Works out from a text file's first lines how to read it. */
export function findLayout(head: string[], options: LayoutOptions): Layout {
  const { format, fileName, structureColumn } = options;
  if (format === "sdf" || format === "mol2") return { format };
  if (!format && head.some((line) => /^\s*@<TRIPOS>/i.test(line))) return { format: "mol2" };
  if (!format && isSdf(head, structureColumn)) return { format: "sdf" };
  refuseUnsupported(head, format ? undefined : fileName);
  const named = format ?? formatOfName(fileName);
  if (named === "sdf" || named === "mol2") return { format: named };

  const header =
    findHeader(head, named, structureColumn) ??
    (structureColumn === undefined ? assumeHeader(head, named) : undefined);
  if (header) {
    const rows = rowsOf(head, header.delimiter).filter(({ line }) => line > header.line);
    const cells = rows.map((row) => row.cells[header.structureColumn] ?? "");
    if (cells.some(holdsInchi)) refuseIdentifiers(cells);
    if (named === "smi" || header.delimiter === " ") return { format: "smi", header };
    return { format: header.delimiter === "\t" ? "tsv" : "csv", header };
  }
  const content = head.filter(isContent);
  if (content.length === 0) return { format: named ?? "smi" };
  const needsHeader = named === undefined ? /^\S*[,;]/.test(content[0]) : named !== "smi";
  if (needsHeader || structureColumn !== undefined) throw noHeader(content, structureColumn);
  if (!format) refuseIdentifiers(content);
  return { format: "smi" };
}

import { quote } from "./columns.js";
import { formatOfName } from "./file-names.js";
import { FileError, type FileFormat } from "./record.js";
import { COUNTS_LINE, END_OF_MOLBLOCK } from "./sdf/reader.js";
import { isComment } from "./smiles/reader.js";
import { findHeader, type TableHeader } from "./delimited/reader.js";
import { type Delimiter, splitRow } from "./delimited/rows.js";

export interface Layout {
  format: FileFormat;
  /** Absent for an SDF, and for a .smi file with no header row. */
  header?: TableHeader;
}

export interface LayoutOptions {
  /** By default the content decides. */
  format?: FileFormat;
  /** For a stream: the name that it had as a file. */
  fileName?: string;
  /** For tables whose structure column has none of the usual names. */
  structureColumn?: string;
}

/** Only the alphabet of SMILES: enough to tell a structure from the name of a column or a file. */
export const LIKE_SMILES =
  /^(?:\[[^\]]+\]|Cl|Br|[BCNOPSFIbcnops*])(?:\[[^\]]+\]|Cl|Br|[BCNOPSFIbcnops\d()=#%/\\.:*-])*$/;

/** In a list of SMILES, a molecule named "smiles_1" must not be taken for a header. */
function isListedMolecule(
  { line, columns, delimiter, structureColumn }: TableHeader,
  head: string[],
): boolean {
  const hasSmiles = (row: string): boolean =>
    LIKE_SMILES.test(splitRow(row, delimiter)?.[structureColumn]?.trim() ?? "");
  return LIKE_SMILES.test(columns[0].split(/\s/)[0]) && !head.slice(line).some(hasSmiles);
}

function findAnyHeader(
  head: string[],
  named?: FileFormat,
  structureColumn?: string,
): TableHeader | undefined {
  const delimiters: Delimiter[] = named === "tsv" ? ["\t", ",", ";", "|"] : [",", "\t", ";", "|"];
  const header = findHeader(head, delimiters, structureColumn);
  if (named === "csv" || named === "tsv") return header;
  if (header && header.columns.length > 1 && !isListedMolecule(header, head)) return header;
  const first = head.findIndex(isContent);
  const spaced = findHeader(head.slice(0, first + 1).fill("", 0, first), [" "], structureColumn);
  return [spaced, header].find((candidate) => candidate && !isListedMolecule(candidate, head));
}

const isContent = (line: string): boolean => line.trim() !== "" && !isComment(line);

function isSdf(head: string[], named?: FileFormat, structureColumn?: string): boolean {
  if (named === "sdf") return true;
  const molblock = head.findIndex((line) => COUNTS_LINE.test(line) || END_OF_MOLBLOCK.test(line));
  if (molblock < 0) return false;
  const above = head.slice(0, molblock);
  const isInQuotedCell =
    above.join().split('"').length % 2 === 0 && findAnyHeader(above, "csv", structureColumn);
  return !isInQuotedCell;
}

/** Works out from a file's first lines how to read it. */
export function findLayout(head: string[], options: LayoutOptions): Layout {
  // One stray NUL is a matter for its own record.
  if (head[0]?.includes("\0") || head.filter((line) => line.includes("\0")).length > 1) {
    throw new FileError(
      "This is not a text file. Save a spreadsheet as CSV; of archives, only gzip is read.",
    );
  }
  const { structureColumn } = options;
  const named = options.format ?? formatOfName(options.fileName);
  if (options.format ? options.format === "sdf" : isSdf(head, named, structureColumn))
    return { format: "sdf" };

  const header = findAnyHeader(head, named, structureColumn);
  if (header) {
    if (named === "smi" || header.delimiter === " ") return { format: "smi", header };
    return { format: header.delimiter === "\t" ? "tsv" : "csv", header };
  }
  const first = head.find(isContent);
  if (first === undefined) return { format: named ?? "smi" };
  const needsHeader = named === undefined ? /^\S*[,;]/.test(first) : named !== "smi";
  if (!needsHeader && structureColumn === undefined) return { format: "smi" };
  const wanted =
    structureColumn === undefined ? 'a structure column, such as "smiles"' : quote(structureColumn);
  throw new FileError(
    `No header row names ${wanted}. The file starts with ${quote(first)}. Add a header, or say which column holds the structures.`,
  );
}

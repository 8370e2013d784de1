export const FILE_FORMATS = ["smi", "csv", "tsv", "xlsx", "sdf", "mol2"] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

/** Whether a format's records are connection tables, and not rows of cells. */
export const holdsMolblocks = (format: string): boolean => format === "sdf" || format === "mol2";

/** A column or tag and its text. Names may repeat, so a record holds a list of these and not a map. */
export type Field = readonly [name: string, value: string];

interface RecordInFile {
  /** The line where the record starts, counting from 1. */
  line: number;
  /** Empty when the file gives none. */
  name: string;
  /** Every column (the structure's too) or SDF tag, in the file's order. */
  fields: Field[];
}

export interface StructureRecord extends RecordInFile {
  /** A SMILES, or a molblock from its title line to `M  END`. */
  structure: string;
  error?: undefined;
}

/** A record that could not be read. The records around it are not affected. */
export interface BrokenRecord extends RecordInFile {
  error: string;
  /** What stood for its structure, if that is not among its fields. */
  text?: string;
}

export type FileRecord = StructureRecord | BrokenRecord;

/** The file as a whole cannot be read. */
export class FileError extends Error {
  override readonly name = "FileError";
  readonly code = "UNREADABLE_FILE";
}

/** Far above any small molecule with its data, and low enough that one record cannot exhaust memory. */
export const MAX_RECORD_LENGTH = 1_000_000;

export const TOO_LONG = `The record is longer than ${MAX_RECORD_LENGTH.toLocaleString("en")} characters.`;

export const hasMolblock = (structure: string): boolean => structure.includes("M  END");

import type { FileFormat } from "./record.js";

const EXTENSIONS: Record<FileFormat, readonly string[]> = {
  smi: ["smi", "smiles", "ism", "cxsmiles"],
  csv: ["csv"],
  tsv: ["tsv"],
  xlsx: ["xlsx"],
  mol2: ["mol2", "ml2"],
  sdf: ["sdf", "sd", "mol"],
};

/** In lower case, under any `.gz`. Empty if the name promises no format, as `out.txt` and `ph7.4` do not. */
export function extensionOf(name = ""): string {
  const extension = /[^/\\]\.([a-z]\w*)$/.exec(name.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
  return ["txt", "out", "dat", "tmp"].includes(extension) ? "" : extension;
}

export function formatOfName(name?: string): FileFormat | undefined {
  const extension = extensionOf(name);
  return (Object.keys(EXTENSIONS) as FileFormat[]).find((format) => EXTENSIONS[format].includes(extension));
}

import type { Field } from "./record.js";

/** `Canonical_SMILES`, `canonical smiles` and `canonicalSmiles` are one name. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");
}

/** The position of the first name that fits the earliest pattern, or -1. */
export function findColumn(names: readonly string[], patterns: readonly RegExp[]): number {
  const keys = names.map(columnKey);
  for (const pattern of patterns) {
    const position = keys.findIndex((key) => pattern.test(key));
    if (position >= 0) return position;
  }
  return -1;
}

/** The position of a column that the user named: as spelt if possible, otherwise in any case and spacing. */
export function findNamedColumn(names: readonly string[], wanted: string): number {
  const exact = names.indexOf(wanted);
  const plain = (name: string) => name.trim().replace(/\s+/g, " ").toLowerCase();
  return exact >= 0 ? exact : names.map(plain).indexOf(plain(wanted));
}

export const PROTONATED_COLUMN = /^(smiles)?(protonated|conjugateacid|acidform)(smiles|smi)?$/;
export const DEPROTONATED_COLUMN = /^(smiles)?(deprotonated|conjugatebase|baseform)(smiles|smi)?$/;

export const STRUCTURE_COLUMNS = [
  /^smiles$/,
  /^(isomeric|iso)(smiles|smi)$/,
  /^(canonical|can)(smiles|smi)$/,
  /^(structure|smi|smile|molblock|molfile)$/,
  /smiles/,
  PROTONATED_COLUMN,
];

const COMPOUND = "(compound|cmpd|cpd|molecule|mol|drug|sample|chembl|moleculechembl|chebi)";
export const NAME_COLUMN = new RegExp(`^(${COMPOUND}?name|title)$`);
const REGISTER =
  "(corporate|corp|registry|registration|reg|catalog|catalogue|cat|ligand|structure|substance|product|chemical|generic|preferred|pref|zinc|drugbank|pubchem)";
const NUMBERED = "(name|id|identifier|no|nr|num|number|code|key|cid)";
/** Best first. "Assay ID" and "Plate No." name something else, so not every such ending will do. */
export const NAME_COLUMNS = [
  NAME_COLUMN,
  new RegExp(`^${COMPOUND}?id$`),
  new RegExp(`^${COMPOUND}$`),
  new RegExp(`^(${COMPOUND}|${REGISTER}|${REGISTER}${COMPOUND})${NUMBERED}$`),
  /^(identifier|idnumber|cid|ligand|(batch|lot)(id|no|number)|cas(no|rn|number)?)$/,
];

export function fieldNames(fields: readonly Field[]): string[] {
  return fields.map(([name]) => name);
}

export function listColumns(names: readonly string[]): string {
  return names.map(quote).join(", ");
}

/** A user's text inside a message: short, and with no control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

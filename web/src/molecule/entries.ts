/** One structure of those that were typed or pasted. */
export interface Entry {
  structure: string;
  name?: string;
}

const INCHI_KEY = /^(?:InChIKey=)?([A-Z]{14}-[A-Z]{10}-[A-Z])$/i;
const ATOM = /\[[^\]]*\]|Cl|Br|[BCNOPSFIbcnops]/g;
const LIKE_SMILES = new RegExp(`^(?:${ATOM.source})(?:${ATOM.source}|[-+=#$:./\\\\()%\\d])*(?: \\|.*\\|)?$`);
/** Such as PF-06463922, which has only the letters of SMILES. Rings that all open on the last atom never close. */
const COMPOUND_CODE = /^[A-Z]+[-\d]\d+$/;
const isLikeSmiles = (word: string): boolean => LIKE_SMILES.test(word) && !COMPOUND_CODE.test(word);
/** An atom's line in a V2000 or a V3000 molblock, unless it is a hydrogen's. */
const HEAVY_ATOM_LINE = /^(?:M {2}V30 \d+ |(?: *-?\d+\.\d+){3} )(?!H )[A-Z]/gm;

export const inchiKeyIn = (text: string): string | undefined => INCHI_KEY.exec(text)?.[1].toUpperCase();
export const isMolblock = (text: string): boolean => /^M {2}END|V[23]000\s*$/m.test(text);

/** Enough to choose a picture's size. The server is the one that reads structures. */
export const heavyAtomsIn = (structure: string): number =>
  structure.match(isMolblock(structure) ? HEAVY_ATOM_LINE : ATOM)?.length ?? 0;

/** The records of an SDF, or else one entry a line, as from a SMILES file or a spreadsheet. */
export function entriesIn(text: string): Entry[] {
  if (isMolblock(text)) {
    return text
      .split(/^\$\$\$\$.*\n?/m)
      .filter((record) => record.trim())
      .map((record) => ({ structure: record, name: record.split("\n")[0].trim() || undefined }));
  }
  // A row of structures, none of which is the name of another.
  const words = text.trim().split(/[ ,;]+/);
  if (words.every(isLikeSmiles)) return words.map((structure) => ({ structure }));
  const lines = text.split("\n").map((line) => line.trim());
  return lines
    .filter((line, index) => line && !(index === 0 && lines[1] && /\bsmiles\b/i.test(line)))
    .map(entryOf);
}

/** The line whole, for the server to judge, unless one of its cells or words is plainly the structure. */
function entryOf(line: string): Entry {
  // The extension of a CXSMILES belongs to its structure, with the space before it.
  const [found] = [...line.matchAll(/[^\s,;"]+(?: \|[^|]*\|)?/g)]
    .filter(([word]) => isLikeSmiles(word) || inchiKeyIn(word))
    // A name may look like a short SMILES, as "C1" does.
    .sort((first, second) => second[0].length - first[0].length);
  // "vitamin C" is not methane, nor "N,N-dimethylaniline" ammonia.
  const isInName = found?.[0].length < 3 && !line.includes("\t") && !line.startsWith(`${found[0]} `);
  if (!found || isInName) return { structure: line };
  const rest = `${line.slice(0, found.index)} ${line.slice(found.index + found[0].length)}`;
  const name = rest.replace(/^[\s,;"]+|[\s,;"]+$/g, "").replace(/\s+/g, " ");
  return { structure: found[0], name: name || undefined };
}

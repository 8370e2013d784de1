import { quote } from "./columns.js";
import { extensionOf } from "./file-names.js";
import { FileError } from "./record.js";
import { isStructure, LIKE_SMILES } from "./smiles/likeness.js";

interface Unsupported {
  /** Found in the first lines. */
  readonly content: RegExp;
  readonly extensions: readonly string[];
  readonly refusal: string;
}

const NEEDS_BONDS =
  "It has no bond orders, which a pKa depends on. Send the ligand as SDF or MOL2, or its SMILES.";

/** Formats that chemists have and that are not read. Taken for SMILES, each of their lines would be a record. */
const UNSUPPORTED: readonly Unsupported[] = [
  {
    content: /^\s*s_m_m2io_version\s*$|^f_m_ct\s*\{/m,
    extensions: ["mae", "maegz", "cms"],
    refusal: "This is a Maestro file. Export it as SDF or MOL2.",
  },
  {
    content: /^(ROOT|TORSDOF +\d+)\s*$/m,
    extensions: ["pdbqt"],
    refusal: `This is a PDBQT file. ${NEEDS_BONDS}`,
  },
  {
    content: /^(ATOM {2}|HETATM)[ \d]{4}\d |^(HEADER {4}|COMPND {3}|CRYST1 )/m,
    extensions: ["pdb", "ent", "pqr"],
    refusal: `This is a PDB file. ${NEEDS_BONDS}`,
  },
  {
    content: /^data_\S*\s*$[^]*^(loop_|_\w+[._]\w+)/m,
    extensions: ["cif", "mmcif"],
    refusal: "This is a CIF file. Send the ligand as SDF or MOL2, or its SMILES.",
  },
  {
    content: /^(?<![^]) *\d+ *\n.*\n *[A-Z][a-z]?(\s+-?\d*\.\d+){3}/m,
    extensions: ["xyz"],
    refusal: `This is an XYZ file. ${NEEDS_BONDS}`,
  },
  {
    content: /^<datawarrior-fileinfo>/m,
    extensions: ["dwar"],
    refusal: "This is a DataWarrior file. Save it as an SD file, or as text with a SMILES column.",
  },
  {
    content: /^VjCD0100|<CDXML\b/,
    extensions: ["cdx", "cdxml"],
    refusal: "This is a ChemDraw file. Save it as a molfile or SDF, or copy the structure as SMILES.",
  },
  {
    content: /<cml\b/,
    extensions: ["mrv", "cml"],
    refusal: "This is a Marvin or CML file. Save it as SDF or SMILES.",
  },
  {
    content: /^\$(RXN|RDFILE)\b/,
    extensions: ["rxn", "rdf"],
    refusal: "This is a reaction file. Send the molecules as SDF or SMILES.",
  },
  {
    content: /^\s*(\{\s*["}]|\[\s*[{"]|<[?!a-z]|%PDF-)/i,
    extensions: [],
    refusal: "This is a JSON, XML, HTML or PDF document. Send SMILES, a table, SDF or MOL2.",
  },
];

const INCHI = /(^|[\s,;"])(InChI=1S?\/|(InChIKey=)?[A-Z]{14}-[A-Z]{10}-[A-Z]\b)/;

export const NOT_INCHI =
  "An InChI or InChIKey is not read. Send SMILES or SDF: `obabel -iinchi FILE -osmi` converts InChIs.";
export const NOT_NAMES = "Compounds are not looked up by name. Send SMILES or SDF.";

export const holdsInchi = (text: string): boolean => INCHI.test(text);

/** By content. An extension counts only where the content is of no format that is read. */
export function refuseUnsupported(head: readonly string[], fileName?: string): void {
  const text = head.map((line) => line.slice(0, 200)).join("\n");
  const extension = extensionOf(fileName);
  const found =
    UNSUPPORTED.find(({ content }) => content.test(text)) ??
    UNSUPPORTED.find(({ extensions }) => extensions.includes(extension));
  if (found) throw new FileError(found.refusal);
  // One stray NUL is a matter for its own record.
  if (head[0]?.includes("\0") || head.filter((line) => line.includes("\0")).length > 1) {
    throw new FileError(
      "This is not a text file. Save a spreadsheet as .xlsx, with no password; of archives, only gzip is read.",
    );
  }
}

/** Refuses a list in which InChIs or names stand where all the structures should. */
export function refuseIdentifiers(entries: readonly string[]): void {
  const words = entries.map((entry) => entry.trim().split(/\s/, 1)[0]).filter(Boolean);
  if (words.length === 0 || words.some((word) => LIKE_SMILES.test(word) || word.includes(">>"))) return;
  if (entries.some(holdsInchi)) throw new FileError(`The file holds no SMILES. ${NOT_INCHI}`);
  // One wrong letter is a typing error, which its own record reports.
  const isName = (word: string) =>
    /^\d|([^\W\dBCNOPSFIbcnops].*){2}/.test(word.replace(/\[.*\]|Cl|Br/g, "").slice(0, 200));
  if (words.every(isName)) {
    // "vitamin C" ends in SMILES too, so this is not worth a guess.
    const isLong = (word = "") => word.length > 2 && isStructure(word);
    if (entries.some((entry) => isLong(entry.trim().split(/\s/).at(-1)))) {
      throw new FileError(
        "Each line starts with a name. Put the SMILES first, or a tab or comma after the name.",
      );
    }
    throw new FileError(`The file holds no SMILES, but text such as ${quote(words[0])}. ${NOT_NAMES}`);
  }
}

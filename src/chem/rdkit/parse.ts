import type { Mol } from "@rdkit/rdkit";
import { C, symbolOf } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import { InputError } from "../input-error.js";
import { checkAliases } from "../molfile/alias.js";
import { findCountsLine, HEADER_LINES, isMolblock } from "../molfile/molfile.js";
import { repairMolblock } from "../molfile/repair.js";
import { allStages, type Stages } from "../stages.js";
import { explainNotSmiles } from "./not-smiles.js";
import { type JsonMolecule, jsonOf, toGraph } from "./rdkit-json.js";
import { lend, newMol } from "./rdkit.js";

/** RDKit's canonical ranking hangs on chains of about 700 atoms, so size is checked on the text. */
export const MAX_HEAVY_ATOMS = 300;
/** Room for the largest accepted structure with every hydrogen drawn. */
const MAX_ATOMS = 4 * MAX_HEAVY_ATOMS;
const MAX_CHARACTERS = 200_000;

export const SMILES_ATOM = /\[[^[\]]*\]|Cl|Br|[BCNOPSFIbcnops*]/g;
const SMILES_HYDROGEN = /^\[\d*H[^a-z]/;
const NOT_SMILES = /[^A-Za-z0-9@+\-[\]()\\/%=#$:.*~<>]/;
const MAY_MARK_STEREO = /[@/\\|]/;
const POLYMER_GROUPS = new Set(["SRU", "COP", "MON", "MER", "CRO", "GRA", "ANY", "GEN"]);

export interface Parsed {
  readonly mol: Mol;
  readonly json: JsonMolecule;
  readonly graph: Graph;
  /** True when `mol` holds nothing that `graph` lacks: no coordinates, atom maps or drawn hydrogens. */
  readonly isPlain: boolean;
}

/** Checks and parses SMILES or a molblock. The RDKit molecule lives only during `use`. */
export function withParsed<T>(structure: string, use: (parsed: Parsed) => T): T {
  const parsed = allStages(parsing(structure));
  return lend(parsed.mol, () => use(parsed));
}

/** The same in stages. The caller must `delete` the RDKit molecule. */
export function* parsing(structure: string, isOnlyToName = false): Stages<Parsed> {
  if (structure.length > MAX_CHARACTERS) {
    throw new InputError(
      "TOO_LARGE",
      `The structure has ${structure.length} characters; the limit is ${MAX_CHARACTERS}.`,
    );
  }
  const molblock = isMolblock(structure);
  const text = molblock ? repairMolblock(checkedMolblock(structure)).molblock : checkedSmiles(structure);
  yield;
  const mol = newMol(text, {
    removeHs: false,
    assignStereo: !isOnlyToName || molblock || MAY_MARK_STEREO.test(text),
  });
  try {
    // RDKit throws when it is asked for the JSON of such a molecule.
    if (mol.get_num_atoms() === 0) throw new InputError("EMPTY_STRUCTURE", "The structure has no atoms.");
    yield;
    const json = jsonOf(mol);
    yield;
    checkIsOneDefiniteStructure(json);
    const graph = toGraph(json);
    if (!molblock && text.endsWith("|")) readExtensions(text, json, graph);
    const isPlain = !molblock && !/:\d+\]|\|/.test(text) && graph.atoms.length === json.atoms.length;
    return { mol, json, graph, isPlain };
  } catch (error) {
    mol.delete();
    throw error;
  }
}

function checkedSmiles(structure: string): string {
  const text = structure.trim();
  const [smiles] = text.split(/\s/, 1);
  const rest = text.slice(smiles.length).trim();
  const otherThing = explainNotSmiles(smiles);
  if (otherThing) throw new InputError("INVALID_STRUCTURE", otherThing);
  // RDKit would read "CC O" as ethane named "O". Only a CXSMILES block may follow.
  if (rest && !/^\|[^\n]*\|$/.test(rest)) {
    throw new InputError(
      "INVALID_STRUCTURE",
      `Expected one SMILES, but text follows white space at character ${smiles.length + 1}.`,
    );
  }
  const stray = NOT_SMILES.exec(smiles);
  if (stray) {
    // One that was pasted from a document may be invisible, or look like a hyphen.
    const point = smiles.codePointAt(stray.index)!;
    const code = point > 126 ? ` (U+${point.toString(16).toUpperCase().padStart(4, "0")})` : "";
    throw new InputError(
      "INVALID_STRUCTURE",
      `Character ${stray.index + 1}, ${JSON.stringify(stray[0])}${code}, cannot occur in SMILES.`,
    );
  }
  if (!smiles) throw new InputError("EMPTY_STRUCTURE", "The structure is empty.");
  const atoms = smiles.match(SMILES_ATOM) ?? [];
  checkSize(atoms.length, atoms.filter((atom) => SMILES_HYDROGEN.test(atom)).length);
  return text;
}

/** The parts of CXSMILES that RDKit passes over: atom labels, and the flag for a racemate. */
function readExtensions(text: string, json: JsonMolecule, graph: Graph): void {
  const labels = /[|,]\$(?!_AV:)([^$]*)\$/.exec(text)?.[1].split(";") ?? [];
  checkAliases(json.atoms.map(({ z = C }, atom) => ({ symbol: symbolOf(z), alias: labels[atom] })));
  if (/[|,]r[|,]/.test(text) && !json.stereoGroups)
    for (const atom of graph.atoms) atom.stereoGroup = "and 0";
}

function checkedMolblock(structure: string): string {
  const lines = structure.split(/\r?\n/);
  if (lines.filter((line) => line.startsWith("M  END")).length > 1) {
    throw new InputError("MIXTURE", "Expected one molblock, but got several. Send them one by one.");
  }
  // Trimming a molblock removes its blank title line, after which RDKit misreads every line.
  const counts = findCountsLine(lines);
  if (counts >= 0 && counts < HEADER_LINES)
    lines.unshift(...new Array<string>(HEADER_LINES - counts).fill(""));
  else if (counts > HEADER_LINES && !lines[0].trim()) lines.splice(0, counts - HEADER_LINES);
  const text = lines.join("\n");
  const declared = /^M {2}V30 COUNTS +(\d+)/m.exec(text)?.[1] ?? lines[findCountsLine(lines)]?.slice(0, 3);
  const hydrogens = text.match(/^(M {2}V30 +\d+ +|[-\d. ]{31} ?)[HDT] /gm) ?? [];
  checkSize(Number(declared), hydrogens.length);
  return text;
}

function checkSize(atoms: number, hydrogens: number): void {
  if (atoms - hydrogens > MAX_HEAVY_ATOMS) {
    throw new InputError(
      "TOO_LARGE",
      `The structure has ${atoms - hydrogens} heavy atoms; the limit is ${MAX_HEAVY_ATOMS}.`,
    );
  }
  if (atoms > MAX_ATOMS) {
    throw new InputError("TOO_LARGE", `The structure has ${atoms} atoms; the limit is ${MAX_ATOMS}.`);
  }
}

function checkIsOneDefiniteStructure(json: JsonMolecule): void {
  const wildcard = json.atoms.findIndex((atom) => atom.z === 0);
  if (wildcard >= 0) {
    throw new InputError(
      "WILDCARD",
      `Atom ${wildcard} is a wildcard or an R group. Draw the whole molecule.`,
    );
  }
  if (json.extensions?.some(({ name }) => name === "rdkitQueries") || json.bonds.some(({ bo }) => bo === 0)) {
    throw new InputError("WILDCARD", "The structure has query atoms or bonds. Draw one definite molecule.");
  }
  if (json.substanceGroups?.some(({ properties }) => POLYMER_GROUPS.has(properties.TYPE ?? ""))) {
    throw new InputError("WILDCARD", "The structure is a polymer with a repeating unit. Draw one oligomer.");
  }
}

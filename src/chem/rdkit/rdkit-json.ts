import type { Mol } from "@rdkit/rdkit";
import { C, H } from "../graph/elements.js";
import {
  type Atom,
  type Bond,
  Graph,
  type Substituent,
  PLAIN_HYDROGEN,
  type StereoGroup,
} from "../graph/graph.js";
import { lend, newMol } from "./rdkit.js";

interface JsonAtom {
  z?: number;
  impHs?: number;
  chg?: number;
  nRad?: number;
  isotope?: number;
  stereo?: string;
}

interface JsonBond {
  atoms: [number, number];
  bo?: number;
  stereo?: string;
  stereoAtoms?: [number, number];
}

export interface JsonMolecule {
  atoms: JsonAtom[];
  bonds: JsonBond[];
  conformers?: { dim: number; coords: number[][] }[];
  stereoGroups?: { type: string; atoms?: number[] }[];
  substanceGroups?: { properties: { TYPE?: string } }[];
  extensions?: { name: string; atomRings?: number[][] }[];
}

const HEADER = {
  rdkitjson: { version: 12 },
  defaults: {
    atom: { z: C, impHs: 0, chg: 0, nRad: 0, isotope: 0, stereo: "unspecified" },
    bond: { bo: 1, stereo: "unspecified" },
  },
};

export function jsonOf(mol: Mol): JsonMolecule {
  const [molecule] = (JSON.parse(mol.get_json()) as { molecules: Partial<JsonMolecule>[] }).molecules;
  return { atoms: [], bonds: [], ...molecule };
}

const molOfJson = (molecule: JsonMolecule, assignStereo = true): Mol =>
  newMol(JSON.stringify({ ...HEADER, molecules: [molecule] }), { removeHs: false, assignStereo });

export const withJsonMol = <T>(molecule: JsonMolecule, use: (mol: Mol) => T): T =>
  lend(molOfJson(molecule), use);

/** For its SMILES and InChI. The caller must `delete` it. */
export const molToName = (graph: Graph): Mol => molOfJson(toJson(graph), graph.hasStereo);

export const withGraphMol = <T>(graph: Graph, use: (mol: Mol) => T): T => withJsonMol(toJson(graph), use);

/** Folds explicit hydrogens into their heavy atoms. `Atom.source` keeps each atom's index in `molecule`. */
export function toGraph(molecule: JsonMolecule): Graph {
  const ligandsOf = molecule.atoms.map((): number[] => []);
  for (const {
    atoms: [a, b],
  } of molecule.bonds) {
    ligandsOf[a].push(b);
    ligandsOf[b].push(a);
  }
  const isFolded = (index: number): boolean =>
    molecule.atoms[index].z === H &&
    ligandsOf[index].length === 1 &&
    molecule.atoms[ligandsOf[index][0]].z !== H;
  let heavyAtoms = 0;
  const asLigand = molecule.atoms.map((atom, index) =>
    isFolded(index) ? -(atom.isotope ?? 1) : heavyAtoms++,
  );

  const atoms: Atom[] = [];
  molecule.atoms.forEach((atom, source) => {
    if (asLigand[source] < 0) return;
    const ligands = ligandsOf[source].map((other) => asLigand[other]);
    const folded = ligands.filter((ligand) => ligand < 0);
    atoms.push({
      element: atom.z ?? C,
      isotope: atom.isotope ?? 0,
      radicalElectrons: atom.nRad ?? 0,
      source,
      hydrogenIsotopes: folded.filter((ligand) => ligand !== PLAIN_HYDROGEN).map((ligand) => -ligand),
      chirality: readChirality(atom.stereo, ligands),
      stereoGroup: readStereoGroup(molecule, source),
      charge: atom.chg ?? 0,
      hydrogens: (atom.impHs ?? 0) + folded.length,
    });
  });

  const bonds: Bond[] = [];
  for (const bond of molecule.bonds) {
    const [from, to] = bond.atoms.map((atom) => asLigand[atom]);
    if (from < 0 || to < 0) continue;
    bonds.push({ from, to, order: bond.bo ?? 1, geometry: readGeometry(bond, ligandsOf, asLigand) });
  }
  const rings = molecule.extensions?.[0]?.atomRings ?? [];
  return new Graph(
    atoms,
    bonds,
    rings.map((ring) => ring.map((atom) => asLigand[atom])),
  );
}

/** RDKit orders a centre's ligands as its bonds, with an implicit hydrogen or a lone pair last. */
const withImplicitLast = (ligands: readonly Substituent[]): Substituent[] =>
  [...ligands, PLAIN_HYDROGEN].slice(0, 4);

function readChirality(
  stereo: string | undefined,
  ligands: readonly Substituent[],
): Substituent[] | undefined {
  if (stereo !== "cw" && stereo !== "ccw") return undefined;
  const [a, b, c, d] = withImplicitLast(ligands);
  return stereo === "cw" ? [a, b, c, d] : [b, a, c, d];
}

function readStereoGroup({ stereoGroups }: JsonMolecule, atom: number): StereoGroup | undefined {
  if (!stereoGroups) return undefined;
  const number = stereoGroups.findIndex(({ atoms }) => atoms?.includes(atom));
  const type = stereoGroups[number]?.type;
  return type === "and" || type === "or" ? `${type} ${number}` : undefined;
}

function readGeometry(bond: JsonBond, ligandsOf: number[][], asLigand: Substituent[]): Bond["geometry"] {
  if (!bond.stereoAtoms || (bond.stereo !== "cis" && bond.stereo !== "trans")) return undefined;
  let cis = bond.stereo === "cis";
  const [first, second] = bond.stereoAtoms.map((reference, end) => {
    if (asLigand[reference] !== PLAIN_HYDROGEN) return asLigand[reference];
    cis = !cis;
    const opposite = ligandsOf[bond.atoms[end]].find(
      (atom) => atom !== reference && !bond.atoms.includes(atom),
    );
    return opposite === undefined ? PLAIN_HYDROGEN : asLigand[opposite];
  });
  return first === PLAIN_HYDROGEN || second === PLAIN_HYDROGEN
    ? undefined
    : { ligands: [first, second], cis };
}

/** Atoms keep their indices; labelled hydrogens follow them. */
export function toJson(graph: Graph): JsonMolecule {
  const atoms: JsonAtom[] = [];
  const bonds: JsonBond[] = graph.bonds.map(({ from, to, order }) => ({ atoms: [from, to], bo: order }));
  const labelled: { bearer: number; isotope: number }[] = [];
  graph.atoms.forEach((atom, index) => {
    const isotopes = atom.hydrogenIsotopes.slice(0, atom.hydrogens);
    for (const isotope of isotopes) labelled.push({ bearer: index, isotope });
    const isTetrahedral = atom.element !== C || graph.degree(index) + atom.hydrogens === 4;
    atoms.push({
      z: atom.element,
      impHs: atom.hydrogens - isotopes.length,
      chg: atom.charge || undefined,
      nRad: atom.radicalElectrons || undefined,
      isotope: atom.isotope || undefined,
      stereo:
        atom.chirality && isTetrahedral
          ? handedness(atom.chirality, [...graph.neighbours[index], ...isotopes.map((mass) => -mass)])
          : undefined,
    });
  });
  for (const { bearer, isotope } of labelled) {
    bonds.push({ atoms: [bearer, atoms.length] });
    atoms.push({ z: H, isotope });
  }
  const indexOf = (ligand: Substituent, centre: number): number =>
    ligand >= 0
      ? ligand
      : graph.atoms.length +
        labelled.findIndex(({ bearer, isotope }) => bearer === centre && isotope === -ligand);
  graph.bonds.forEach(({ from, to, order, geometry }, index) => {
    if (!geometry || order !== 2) return;
    bonds[index].stereo = geometry.cis ? "cis" : "trans";
    bonds[index].stereoAtoms = [indexOf(geometry.ligands[0], from), indexOf(geometry.ligands[1], to)];
  });
  return graph.hasStereoGroups ? { atoms, bonds, stereoGroups: groupsOf(graph, atoms) } : { atoms, bonds };
}

function groupsOf(graph: Graph, written: readonly JsonAtom[]): JsonMolecule["stereoGroups"] {
  const groups = new Map<string, number[]>();
  graph.atoms.forEach(({ stereoGroup = "abs" }, atom) => {
    if (written[atom].stereo) groups.getOrInsert(stereoGroup, []).push(atom);
  });
  return [...groups].map(([name, atoms]) => ({ type: name.split(" ")[0], atoms }));
}

/** "cw" or "ccw" for the ligands in this order, or undefined if they are not those of the centre. */
export function handedness(
  clockwise: readonly Substituent[],
  ligands: readonly Substituent[],
): string | undefined {
  const ranks = withImplicitLast(ligands).map((ligand) => clockwise.indexOf(ligand));
  if (ranks.length < 4 || ranks.includes(-1)) return undefined;
  let swaps = 0;
  for (let i = 0; i < 4; i++) for (let j = 0; j < i; j++) if (ranks[j] > ranks[i]) swaps++;
  return swaps % 2 === 0 ? "cw" : "ccw";
}

/**
 * Feature Morgan fingerprints (Rogers and Hahn's FCFP) with the atom features of Gobbi and Poppinger.
 * RDKit.js ignores `useFeatures`, so they are computed here, with the bits that RDKit itself would set.
 */
import { C, N, O, P, S, isHalogen } from "../../chem/graph/elements.js";
import type { Graph } from "../../chem/graph/graph.js";
import { jsonOf, toGraph } from "../../chem/rdkit/rdkit-json.js";
import { withMol } from "../../chem/rdkit/rdkit.js";

export const FINGERPRINT_BITS = 4096;
const RADIUS = 3;
/** RDKit's number for an aromatic bond; the others go by their order. */
const AROMATIC = 12;

class AromaticGraph {
  constructor(
    readonly graph: Graph,
    private readonly aromaticBonds: ReadonlySet<number>,
  ) {}

  bondType(bond: number): number {
    return this.aromaticBonds.has(bond) ? AROMATIC : this.graph.bonds[bond].order;
  }

  bonded(atom: number, type: number): number[] {
    return this.graph.neighbours[atom].filter((_, i) => this.bondType(this.graph.bondsAt[atom][i]) === type);
  }

  isAromatic(atom: number): boolean {
    return this.graph.bondsAt[atom].some((bond) => this.aromaticBonds.has(bond));
  }

  isAliphatic(atom: number, ...elements: number[]): boolean {
    return elements.includes(this.graph.element(atom)) && !this.isAromatic(atom);
  }

  hasDoubleBondTo(atom: number, ...elements: number[]): boolean {
    return this.bonded(atom, 2).some((other) => this.isAliphatic(other, ...elements));
  }

  valence(atom: number): number {
    return this.graph.degree(atom) + this.graph.piBonds(atom) + this.graph.atoms[atom].hydrogens;
  }
}

type Feature = (molecule: AromaticGraph, atom: number) => boolean;

const isDonor: Feature = (molecule, atom) => {
  const { element, hydrogens, charge } = molecule.graph.atoms[atom];
  if (!molecule.isAliphatic(atom, N)) {
    return (element === N || molecule.isAliphatic(atom, O, S)) && hydrogens === 1 && charge === 0;
  }
  const valence = molecule.valence(atom);
  return hydrogens > 0 && (valence === 3 || (valence === 4 && charge === 1));
};

const isAcceptor: Feature = (molecule, atom) => {
  const { graph } = molecule;
  const { element, hydrogens, charge } = graph.atoms[atom];
  const valence = molecule.valence(atom);
  const isAcylated = molecule.bonded(atom, 1).some((other) => molecule.hasDoubleBondTo(other, O, N, P, S));
  if (molecule.isAliphatic(atom, O, S)) {
    return charge === -1 || (valence === 2 && (hydrogens === 0 || (hydrogens === 1 && !isAcylated)));
  }
  if (molecule.isAliphatic(atom, N)) return valence === 3 && !isAcylated;
  if (element === N) return hydrogens === 0 && charge === 0;
  const isNearRingNitrogen = (other: number): boolean =>
    graph.element(other) === N ||
    (graph.element(other) === C &&
      molecule.bonded(other, AROMATIC).some((next) => graph.element(next) === N));
  return (
    (element === O || element === S) &&
    charge === 0 &&
    !molecule.bonded(atom, AROMATIC).some(isNearRingNitrogen)
  );
};

const isBasic: Feature = (molecule, atom) => {
  const { element, hydrogens, charge } = molecule.graph.atoms[atom];
  if (element === N && charge === 1) return true;
  if (!molecule.isAliphatic(atom, N) || charge !== 0 || hydrogens > 2) return false;
  const isPlainSubstituent = (other: number): boolean =>
    (molecule.isAliphatic(other, C) || (hydrogens > 0 && molecule.isAromatic(other))) &&
    !molecule.hasDoubleBondTo(other, O);
  return molecule.bonded(atom, 1).filter(isPlainSubstituent).length === 3 - hydrogens;
};

const isAcidic: Feature = (molecule, atom) =>
  molecule.isAliphatic(atom, C, S) &&
  molecule.hasDoubleBondTo(atom, O, S, P) &&
  molecule.bonded(atom, 1).some((other) => {
    const { hydrogens, charge } = molecule.graph.atoms[other];
    return molecule.isAliphatic(other, O) && (hydrogens === 1 || charge === -1);
  });

/** In the order of their bits in an atom's first code. */
const FEATURES: Feature[] = [
  isDonor,
  isAcceptor,
  (molecule, atom) => molecule.isAromatic(atom),
  ({ graph }, atom) => isHalogen(graph.element(atom)),
  isBasic,
  isAcidic,
];

/** Boost's hash_combine in 32 bits. */
const combine = (seed: number, value: number): number =>
  (seed ^ (value + 0x9e3779b9 + (seed << 6) + (seed >>> 2))) >>> 0;

function environmentCodes(molecule: AromaticGraph): number[] {
  const { atoms, neighbours, bondsAt } = molecule.graph;
  let codes = atoms.map((_, atom) =>
    FEATURES.reduce((code, has, bit) => code | (+has(molecule, atom) << bit), 0),
  );
  let bondSets = atoms.map(() => 0n);
  let growing = [...atoms.keys()].filter((atom) => neighbours[atom].length > 0);
  const found = [...codes];
  const seenBondSets = new Set<bigint>();
  for (let layer = 0; layer < RADIUS; layer++) {
    const nextCodes = atoms.map(() => 0);
    const nextBondSets = [...bondSets];
    for (const atom of growing) {
      const around = neighbours[atom].map((other, i) => {
        nextBondSets[atom] |= bondSets[other] | (1n << BigInt(bondsAt[atom][i]));
        return [molecule.bondType(bondsAt[atom][i]), codes[other]];
      });
      nextCodes[atom] = around
        .sort((a, b) => a[0] - b[0] || a[1] - b[1])
        .reduce(
          (code, [type, other]) => combine(code, combine(combine(0, type), other)),
          combine(layer, codes[atom]),
        );
    }
    [codes, bondSets] = [nextCodes, nextBondSets];
    // Of the atoms whose environments cover the same bonds, only the one with the lowest code counts.
    growing = growing
      .sort((a, b) => nextCodes[a] - nextCodes[b] || a - b)
      .filter((atom) => !seenBondSets.has(nextBondSets[atom]) && seenBondSets.add(nextBondSets[atom]));
    found.push(...growing.map((atom) => nextCodes[atom]));
  }
  return found;
}

/** The bits that are set, ascending. `smiles` must already have passed `standardise`. */
export function featureFingerprint(smiles: string): number[] {
  const json = withMol(smiles, jsonOf);
  const graph = toGraph(json);
  const { aromaticBonds = [] } = (json.extensions?.[0] ?? {}) as { aromaticBonds?: number[] };
  // The graph has no labelled hydrogens, so its indices may differ from RDKit's.
  const indexOf = new Map(graph.atoms.map(({ source }, index) => [source, index]));
  const aromatic = aromaticBonds.map((bond) => {
    const [from, to] = json.bonds[bond].atoms.map((atom) => indexOf.get(atom) ?? -1);
    return graph.bondIndex(from, to);
  });
  const codes = environmentCodes(new AromaticGraph(graph, new Set(aromatic)));
  return [...new Set(codes.map((code) => code % FINGERPRINT_BITS))].sort((a, b) => a - b);
}

import { C, O, isChalcogen } from "./elements.js";

/** An atom's position in a Parent's graph, as opposed to its position in what the caller sent. */
export type ParentAtom = number & { readonly parentAtom: unique symbol };

/** A neighbouring atom's index, or minus the mass number of a hydrogen. */
export type Substituent = number;
/** An ordinary hydrogen, or the lone pair in its place. */
export const PLAIN_HYDROGEN: Substituent = -1;

/** Centres whose configuration is known only relative to each other: a racemate ("and"), or one unknown enantiomer. */
export type StereoGroup = `${"and" | "or"} ${number}`;

export interface Atom {
  readonly element: number;
  readonly isotope: number;
  readonly radicalElectrons: number;
  /** The index in the structure that this graph was read from. */
  readonly source: number;
  /** Mass numbers of those hydrogens that are labelled. They count in `hydrogens` too. */
  readonly hydrogenIsotopes: readonly number[];
  /** Four ligands: seen from the first, the other three run clockwise. */
  chirality: readonly Substituent[] | undefined;
  stereoGroup: StereoGroup | undefined;
  charge: number;
  hydrogens: number;
}

export interface Bond {
  readonly from: number;
  readonly to: number;
  order: number;
  /** One ligand of `from`, one of `to`, and whether they lie on the same side. */
  geometry: { readonly ligands: readonly [Substituent, Substituent]; readonly cis: boolean } | undefined;
}

/** A spread would give the copy a hidden class of its own, and slow down all the code that reads atoms. */
function copyOf(atom: Atom, chirality: Atom["chirality"]): Atom {
  const { element, isotope, radicalElectrons, source, hydrogenIsotopes, stereoGroup, charge, hydrogens } =
    atom;
  return {
    element,
    isotope,
    radicalElectrons,
    source,
    hydrogenIsotopes,
    chirality,
    stereoGroup,
    charge,
    hydrogens,
  };
}

type Skeleton = Pick<Graph, "neighbours" | "bondsAt">;

function skeletonOf(atoms: readonly Atom[], bonds: readonly Bond[]): Skeleton {
  const neighbours = atoms.map((): number[] => []);
  const bondsAt = atoms.map((): number[] => []);
  bonds.forEach(({ from, to }, index) => {
    neighbours[from].push(to);
    neighbours[to].push(from);
    bondsAt[from].push(index);
    bondsAt[to].push(index);
  });
  return { neighbours, bondsAt };
}

/** Heavy atoms with Kekulé bonds. The skeleton is fixed; hydrogens, charges and bond orders may be edited. */
export class Graph {
  readonly neighbours: readonly (readonly number[])[];
  /** Bond indices, in the same order as `neighbours`. */
  readonly bondsAt: readonly (readonly number[])[];

  constructor(
    readonly atoms: readonly Atom[],
    readonly bonds: readonly Bond[],
    readonly rings: readonly (readonly number[])[],
    skeleton: Skeleton = skeletonOf(atoms, bonds),
  ) {
    this.neighbours = skeleton.neighbours;
    this.bondsAt = skeleton.bondsAt;
  }

  get charge(): number {
    return this.atoms.reduce((sum, atom) => sum + atom.charge, 0);
  }

  get hasStereo(): boolean {
    return this.atoms.some((atom) => atom.chirality) || this.bonds.some((bond) => bond.geometry);
  }

  get hasStereoGroups(): boolean {
    return this.atoms.some(({ chirality, stereoGroup }) => chirality && stereoGroup);
  }

  element(atom: number): number {
    return this.atoms[atom].element;
  }

  degree(atom: number): number {
    return this.neighbours[atom].length;
  }

  bondIndex(a: number, b: number): number {
    return this.bondsAt[a][this.neighbours[a].indexOf(b)];
  }

  bond(a: number, b: number): Bond {
    return this.bonds[this.bondIndex(a, b)];
  }

  piBonds(atom: number): number {
    const bonds = this.bondsAt[atom];
    let count = 0;
    for (let position = 0; position < bonds.length; position++)
      count += this.bonds[bonds[position]].order - 1;
    return count;
  }

  countNeighbours(atom: number, test: (neighbour: number) => boolean): number {
    let count = 0;
    for (const neighbour of this.neighbours[atom]) if (test(neighbour)) count++;
    return count;
  }

  terminalOxygens(atom: number): number {
    let count = 0;
    for (const other of this.neighbours[atom])
      if (this.element(other) === O && this.degree(other) === 1) count++;
    return count;
  }

  /** C=O or C=S in any of its tautomers: an unsaturated carbon that carries a terminal O or S. */
  isCarbonylLike(atom: number): boolean {
    if (this.element(atom) !== C) return false;
    for (const other of this.neighbours[atom])
      if (this.degree(other) === 1 && isChalcogen(this.element(other))) return this.piBonds(atom) > 0;
    return false;
  }

  shareRing(a: number, b: number): boolean {
    return this.rings.some((ring) => ring.includes(a) && ring.includes(b));
  }

  /** Where three bridges meet, as at the nitrogen of quinuclidine, an atom cannot invert. */
  isBridgehead(atom: number): boolean {
    const own = this.rings.filter((ring) => ring.includes(atom));
    const areBridged = (a: readonly number[], b: readonly number[]) =>
      a !== b && a.filter((member) => b.includes(member)).length > 2;
    return (
      this.neighbours[atom].every((other) => this.shareRing(atom, other)) &&
      own.some((a) => own.some((b) => areBridged(a, b)))
    );
  }

  /** For each bond, 1 if it lies in one of `rings`. */
  markRingBonds(rings = this.rings): Uint8Array {
    const marks = new Uint8Array(this.bonds.length);
    for (const ring of rings) {
      ring.forEach((atom, position) => (marks[this.bondIndex(atom, ring[(position + 1) % ring.length])] = 1));
    }
    return marks;
  }

  clone(): Graph {
    return new Graph(
      this.atoms.map((atom) => copyOf(atom, atom.chirality)),
      this.bonds.map(({ from, to, order, geometry }) => ({ from, to, order, geometry })),
      this.rings,
      this,
    );
  }

  /** A copy with only the given atoms, in the given order, and its bonds sorted by that order. */
  select(kept: readonly number[]): Graph {
    const position = new Int32Array(this.atoms.length).fill(-1);
    kept.forEach((atom, index) => (position[atom] = index));
    const moved = (ligand: Substituent): Substituent => (ligand < 0 ? ligand : position[ligand]);
    const atoms = kept.map((index) => copyOf(this.atoms[index], this.atoms[index].chirality?.map(moved)));
    const bonds = this.bonds
      .filter(({ from, to }) => position[from] >= 0 && position[to] >= 0)
      .map(({ from, to, order, geometry }): Bond => {
        const flip = position[from] > position[to] ? 1 : 0;
        return {
          from: Math.min(position[from], position[to]),
          to: Math.max(position[from], position[to]),
          order,
          geometry: geometry && {
            ligands: [moved(geometry.ligands[flip]), moved(geometry.ligands[1 - flip])],
            cis: geometry.cis,
          },
        };
      })
      .sort((a, b) => a.from - b.from || a.to - b.to);
    const rings = this.rings.map((ring) => ring.map(moved)).filter((ring) => !ring.includes(-1));
    return new Graph(atoms, bonds, rings);
  }

  /** The connected groups among the atoms that `include` accepts. */
  components(include: (atom: number) => boolean = () => true): number[][] {
    const seen = new Uint8Array(this.atoms.length);
    const found: number[][] = [];
    for (let start = 0; start < seen.length; start++) {
      if (seen[start] || !include(start)) continue;
      const members = [start];
      seen[start] = 1;
      for (const atom of members) {
        for (const other of this.neighbours[atom]) {
          if (seen[other] || !include(other)) continue;
          seen[other] = 1;
          members.push(other);
        }
      }
      found.push(members);
    }
    return found;
  }

  /** Bonds from `start` to every atom. */
  distancesFrom(start: number): Int32Array {
    const distances = new Int32Array(this.atoms.length).fill(-1);
    distances[start] = 0;
    const queue = [start];
    for (const atom of queue) {
      for (const other of this.neighbours[atom]) {
        if (distances[other] >= 0) continue;
        distances[other] = distances[atom] + 1;
        queue.push(other);
      }
    }
    return distances;
  }
}

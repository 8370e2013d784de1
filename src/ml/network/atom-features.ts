import { As, Se, B, Br, C, Cl, F, I, N, O, P, S, Si, isHalogen } from "../../chem/graph/elements.js";
import { isStrongAcceptor } from "../../chem/graph/groups.js";
import { faceAt } from "../../chem/graph/ring-faces.js";
import type { Parent } from "../../chem/parent/parent.js";

const ELEMENTS = [C, N, O, S, P, F, Cl, Br, I, B, Si, As, Se];

/** The first column of each block of features. A change here needs new weights. */
const ELEMENT = 0;
const DEGREE = ELEMENT + ELEMENTS.length + 1;
const HYDROGENS = DEGREE + 5;
const PI_BONDS = HYDROGENS + 4;
const CHARGE = PI_BONDS + 3;
const AROMATIC = CHARGE + 2;
const RING_SIZE = AROMATIC + 2;
const RING_FUSION = RING_SIZE + 6;
const MULTIPLE_BOND_TO = RING_FUSION + 3;
const NEIGHBOUR = MULTIPLE_BOND_TO + 4;
const ACCEPTOR = NEIGHBOUR + 6;
const RING_HETEROATOM = ACCEPTOR + 2;
const RING_STEREO = RING_HETEROATOM + 15;
export const ATOM_FEATURES = RING_STEREO + 3;

/**
 * One row of numbers per atom. They are read from the blend of the best tautomers and ignore bond orders
 * inside planar rings, so that no tautomer, Kekulé or resonance drawing can change them.
 */
export function atomFeatures(parent: Parent): Float32Array {
  const { graph, blend } = parent;
  const rows = new Float32Array(graph.atoms.length * ATOM_FEATURES);
  const isAcceptor = graph.atoms.map((_, atom) => isStrongAcceptor(graph, atom));
  graph.atoms.forEach(({ element }, atom) => {
    const row = atom * ATOM_FEATURES;
    const { hydrogens, piBonds, charge, aromatic, inPlanarRing } = blend.atoms[atom];
    const known = ELEMENTS.indexOf(element);
    rows[row + ELEMENT + (known < 0 ? ELEMENTS.length : known)] = 1;
    rows[row + DEGREE + Math.min(graph.degree(atom), 4)] = 1;
    spread(rows, row + HYDROGENS, Math.min(hydrogens, 3));
    spread(rows, row + PI_BONDS, Math.min(piBonds, 2));
    rows[row + CHARGE + (charge < 0 ? 1 : 0)] = Math.abs(charge);
    rows[row + AROMATIC] = aromatic;
    rows[row + AROMATIC + 1] = Number(inPlanarRing);
    rows[row + ACCEPTOR] = Number(isAcceptor[atom]);
    graph.neighbours[atom].forEach((other, position) => {
      const kind = elementKind(graph.element(other));
      rows[row + NEIGHBOUR + kind] += 0.5;
      if (isAcceptor[other]) rows[row + ACCEPTOR + 1] += 1;
      const bond = blend.bonds[graph.bondsAt[atom][position]];
      if (!bond.inPlanarRing) rows[row + MULTIPLE_BOND_TO + Math.min(kind, 3)] += bond.order - 1;
    });
  });
  addRingFeatures(parent, rows);
  addRingStereo(parent, rows);
  return rows;
}

/** One-hot, with a fraction shared between the two nearest columns. */
function spread(rows: Float32Array, start: number, value: number): void {
  const below = Math.floor(value);
  rows[start + below] = 1 - (value - below);
  if (value > below) rows[start + below + 1] = value - below;
}

function elementKind(element: number): number {
  if (element === C) return 0;
  if (element === N) return 1;
  if (element === O) return 2;
  if (element === F) return 4;
  return isHalogen(element) ? 5 : 3;
}

function addRingFeatures({ graph, blend }: Parent, rows: Float32Array): void {
  for (const ring of graph.rings) {
    const size = ring.length;
    const isPlanar = (size === 5 || size === 6) && ring.every((atom) => blend.atoms[atom].inPlanarRing);
    const isBridged =
      !isPlanar &&
      size < 8 &&
      graph.rings.some((other) => other !== ring && other.filter((atom) => ring.includes(atom)).length > 2);
    ring.forEach((atom, position) => {
      const row = atom * ATOM_FEATURES;
      rows[row + RING_SIZE + Math.min(size, 8) - 3] += 1;
      rows[row + RING_FUSION + (isPlanar ? 0 : 1)] += 0.5;
      if (isBridged) rows[row + RING_FUSION + 2] = 1;
      if (!isPlanar) return;
      // Pyridine-like N, pyrrole-like N and O or S, counted at each position round the ring.
      for (let steps = 1; steps < size; steps++) {
        const other = ring[(position + steps) % size];
        if (graph.element(other) === C) continue;
        const place = Math.min(steps, size - steps) - 1 + (size === 5 ? 3 : 0);
        const column = row + RING_HETEROATOM + 3 * place;
        const { piBonds } = blend.atoms[other];
        if (graph.element(other) !== N) rows[column + 2] += 1;
        else {
          rows[column] += piBonds;
          rows[column + 1] += 1 - piBonds;
        }
      }
    });
  }
}

/** Cis counts 1 and trans -1, for the stereocentres one, two and three bonds round the ring. Mirror images are equal. */
function addRingStereo({ graph }: Parent, rows: Float32Array): void {
  for (const ring of graph.rings) {
    if (ring.length > 7 || !ring.some((atom) => graph.atoms[atom].chirality)) continue;
    const faces = ring.map((_, position) => faceAt(graph, ring, position));
    ring.forEach((atom, position) => {
      for (let steps = 1; steps < ring.length; steps++) {
        const other = (position + steps) % ring.length;
        if (graph.atoms[atom].stereoGroup !== graph.atoms[ring[other]].stereoGroup) continue;
        const distance = Math.min(steps, ring.length - steps);
        rows[atom * ATOM_FEATURES + RING_STEREO + distance - 1] += faces[position] * faces[other];
      }
    });
  }
}

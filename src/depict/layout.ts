import { LRUCache } from "lru-cache";
import type { Graph } from "../chem/graph/graph.js";
import type { Parent } from "../chem/parent/parent.js";
import { jsonOf, toJson, withGraphMol, withJsonMol } from "../chem/rdkit/rdkit-json.js";
import { type Mol, withMol } from "../chem/rdkit/rdkit.js";
import { fanOut } from "./vectors.js";

type Coordinates = number[][];

/** CoordGen draws macrocycles and crowded groups far better than RDKit's default, but its time grows steeply. */
const MAX_COORDGEN_ATOMS = 100;

/** By the parent's SMILES. */
const layouts = new LRUCache<string, Coordinates>({ max: 256 });

/** Lends a form of the parent with 2D coordinates. All its forms share them, and so differ only by their protons. */
export function withLaidOut<T>(parent: Parent, form: Graph, use: (mol: Mol) => T): T {
  // A labelled hydrogen is an atom of the drawing, which not every form has.
  const isShared = parent.graph.atoms.every(({ hydrogenIsotopes }) => hydrogenIsotopes.length === 0);
  if (isShared && !layouts.has(parent.smiles)) layouts.set(parent.smiles, layOut(parent.graph));
  const shared = layouts.get(parent.smiles);
  // RDKit's JSON reader refuses a coordinate that has no decimals.
  const coords = (shared ? withHydroxides(shared, form) : layOut(form)).map((point) =>
    point.map((value) => (Number.isInteger(value) ? value + 1e-6 : value)),
  );
  return withJsonMol({ ...toJson(form), conformers: [{ dim: 2, coords }] }, use);
}

/** A boronate has one hydroxyl more than its parent, for which the others make room. */
function withHydroxides(shared: Coordinates, form: Graph): Coordinates {
  const coords = [...shared];
  for (let added = shared.length; added < form.atoms.length; added++) {
    const [boron] = form.neighbours[added];
    const ends = form.neighbours[boron].filter((atom) => form.degree(atom) === 1);
    const fixed = form.neighbours[boron].filter((atom) => !ends.includes(atom));
    if (fixed.length === 0) fixed.push(ends.shift()!);
    const places = fanOut(
      shared[boron],
      fixed.map((atom) => shared[atom]),
      ends.length,
    );
    ends.forEach((atom, position) => (coords[atom] = places[position].slice(0, 2)));
  }
  return coords;
}

function layOut(graph: Graph): Coordinates {
  const coords = withGraphMol(graph, (mol) => {
    mol.set_new_coords(graph.atoms.length <= MAX_COORDGEN_ATOMS);
    // CoordGen sometimes closes a macrocycle by drawing E as Z.
    if (graph.bonds.some(({ geometry }) => geometry) && !isDrawnTrue(mol)) mol.set_new_coords(false);
    // With 0, this only scales the bonds to one length.
    mol.normalize_depiction(0);
    mol.straighten_depiction();
    return jsonOf(mol).conformers![0].coords;
  });
  // Pictures are wider than high. Turns of 60° keep upright bonds upright.
  const turns = [0, 1, -1].map((sixths) => turned(coords, (sixths * Math.PI) / 3));
  return turns.reduce((best, turn) => (heightOf(turn) < heightOf(best) - 0.1 ? turn : best));
}

function isDrawnTrue(mol: Mol): boolean {
  return withMol(mol.get_molblock(), (drawn) => drawn.get_smiles()) === mol.get_smiles();
}

function turned(coords: Coordinates, angle: number): Coordinates {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return coords.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

function heightOf(coords: Coordinates): number {
  const heights = coords.map(([, y]) => y);
  return Math.max(...heights) - Math.min(...heights);
}

/** A tertiary amine inverts freely, but once it is protonated its nitrogen can be a stereocentre. */
import { N } from "../chem/graph/elements.js";
import { type Graph, type Substituent, PLAIN_HYDROGEN } from "../chem/graph/graph.js";
import { canonicalSmiles } from "../chem/rdkit/identifiers.js";

export interface Isomer {
  readonly graph: Graph;
  /** Of its form, if a proton is as likely on one face as on the other. */
  readonly share: number;
}

/** With more centres than this a form would have over 16 isomers, and is left as one. */
const MAX_CENTRES = 4;

/** Protonated tertiary amines of no stated configuration. Only RDKit can tell which of them have two. */
export function openAmines(form: Graph): number[] {
  const isMethyl = (atom: number) =>
    form.atoms[atom].hydrogens === 3 && form.atoms[atom].hydrogenIsotopes.length === 0;
  return [...form.atoms.keys()].filter((atom) => {
    const { element, hydrogens, chirality } = form.atoms[atom];
    if (element !== N || hydrogens !== 1 || form.degree(atom) !== 3 || chirality) return false;
    return form.countNeighbours(atom, isMethyl) < 2 && !form.isBridgehead(atom);
  });
}

export function withChirality(
  form: Graph,
  atoms: readonly number[],
  chiralityOf: (atom: number, position: number) => readonly Substituent[] | undefined,
): Graph {
  const graph = form.clone();
  atoms.forEach((atom, position) => (graph.atoms[atom].chirality = chiralityOf(atom, position)));
  return graph;
}

/** Each distinct way to configure the form's open amines. */
export function amineIsomers(form: Graph): Isomer[] {
  const amines = openAmines(form);
  if (amines.length === 0 || amines.length > MAX_CENTRES) return [{ graph: form, share: 1 }];
  const count = 2 ** amines.length;
  const bySmiles = new Map<string, Isomer>();
  for (let faces = 0; faces < count; faces++) {
    const graph = withChirality(form, amines, (atom, position) => {
      const [a, b, c] = form.neighbours[atom];
      return (faces >> position) & 1 ? [a, b, c, PLAIN_HYDROGEN] : [b, a, c, PLAIN_HYDROGEN];
    });
    const smiles = canonicalSmiles(graph);
    bySmiles.set(smiles, { graph, share: (bySmiles.get(smiles)?.share ?? 0) + 1 / count });
  }
  if (bySmiles.size === 1) return [{ graph: form, share: 1 }];
  return [...bySmiles.keys()].sort().map((smiles) => bySmiles.get(smiles)!);
}

import { B, O } from "../chem/graph/elements.js";
import { Graph } from "../chem/graph/graph.js";

/** The `source` of an atom that the caller did not draw. */
export const NOT_SENT = -1;

/**
 * A boronic acid ionises by adding hydroxide, though its site counts that as the loss of a proton. This gives
 * the true anion, with the new oxygens last. They are those of `sent`, where it was drawn as the anion.
 */
export function withTetrahedralBoron(form: Graph, sent?: Graph): Graph {
  const isOxide = (atom: number) =>
    form.element(atom) === O && form.degree(atom) === 1 && form.atoms[atom].charge < 0;
  const borons = [...form.atoms.keys()].filter(
    (atom) =>
      form.element(atom) === B &&
      form.atoms[atom].charge === 0 &&
      form.degree(atom) + form.atoms[atom].hydrogens === 3 &&
      form.neighbours[atom].some(isOxide),
  );
  if (borons.length === 0) return form;
  const copy = form.clone();
  const [atoms, bonds] = [[...copy.atoms], [...copy.bonds]];
  for (const boron of borons) {
    const oxygen = Object.assign(atoms[form.neighbours[boron].find(isOxide)!], { charge: 0, hydrogens: 1 });
    atoms[boron].charge = -1;
    bonds.push({ from: boron, to: atoms.length, order: 1, geometry: undefined });
    const source = sent ? sentHydroxide(form, boron, sent) : NOT_SENT;
    atoms.push({ ...oxygen, isotope: 0, hydrogenIsotopes: [], source });
  }
  return new Graph(atoms, bonds, form.rings);
}

function sentHydroxide(form: Graph, boron: number, sent: Graph): number {
  const own = form.neighbours[boron].map((atom) => form.atoms[atom].source);
  const ligands = sent.neighbours[sent.atoms.findIndex(({ source }) => source === form.atoms[boron].source)];
  return ligands.map((atom) => sent.atoms[atom].source).find((source) => !own.includes(source)) ?? NOT_SENT;
}

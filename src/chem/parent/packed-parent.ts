/** A parent as text, from which any process can rebuild it far sooner than it could derive it again. */
import { Graph } from "../graph/graph.js";
import type { Parent } from "./parent.js";

// Rows without field names: a structured clone of the objects takes over twice as long.
function rowsOf({ inchiKey, smiles, smilesAtoms, graph, blend, sites, bareCharge }: Parent) {
  return [
    [inchiKey, smiles, smilesAtoms, sites, bareCharge, graph.rings],
    graph.atoms.map(
      (atom) =>
        [
          atom.element,
          atom.isotope,
          atom.radicalElectrons,
          atom.source,
          atom.hydrogenIsotopes,
          atom.chirality ?? null,
          atom.stereoGroup ?? null,
          atom.charge,
          atom.hydrogens,
        ] as const,
    ),
    graph.bonds.map((bond) => [bond.from, bond.to, bond.order, bond.geometry ?? null] as const),
    blend.atoms.map(
      (atom) => [atom.hydrogens, atom.charge, atom.piBonds, atom.aromatic, atom.inPlanarRing] as const,
    ),
    blend.bonds.map((bond) => [bond.order, bond.inPlanarRing, bond.isFixed] as const),
  ] as const;
}

export const packParent = (parent: Parent): string => JSON.stringify(rowsOf(parent));

export function unpackParent(text: string): Parent {
  const [facts, atoms, bonds, blendedAtoms, blendedBonds] = JSON.parse(text) as ReturnType<typeof rowsOf>;
  const [inchiKey, smiles, smilesAtoms, sites, bareCharge, rings] = facts;
  const graph = new Graph(
    atoms.map(
      ([
        element,
        isotope,
        radicalElectrons,
        source,
        hydrogenIsotopes,
        chirality,
        group,
        charge,
        hydrogens,
      ]) => ({
        element,
        isotope,
        radicalElectrons,
        source,
        hydrogenIsotopes,
        chirality: chirality ?? undefined,
        stereoGroup: group ?? undefined,
        charge,
        hydrogens,
      }),
    ),
    bonds.map(([from, to, order, geometry]) => ({ from, to, order, geometry: geometry ?? undefined })),
    rings,
  );
  const blend = {
    atoms: blendedAtoms.map(([hydrogens, charge, piBonds, aromatic, inPlanarRing]) => ({
      hydrogens,
      charge,
      piBonds,
      aromatic,
      inPlanarRing,
    })),
    bonds: blendedBonds.map(([order, inPlanarRing, isFixed]) => ({ order, inPlanarRing, isFixed })),
  };
  return { inchiKey, smiles, smilesAtoms, graph, blend, sites, bareCharge };
}

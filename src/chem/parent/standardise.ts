import type { Mol } from "@rdkit/rdkit";
import { asBetaine } from "./betaine.js";
import { type RemovedFragment, desalt } from "./desalt.js";
import type { Graph } from "../graph/graph.js";
import { neutralise } from "./neutralise.js";
import type { Parent } from "./parent.js";
import { parsing } from "../rdkit/parse.js";
import { molToName } from "../rdkit/rdkit-json.js";
import { inchiKeyOfGraph, orderedSmiles } from "../rdkit/identifiers.js";
import { type Blend, adoptReferenceTautomer } from "../tautomers/reference-tautomer.js";
import { allStages, type Stages } from "../stages.js";
import { findSites } from "../sites/sites.js";

export type { RemovedFragment };

export interface Standardised {
  readonly parent: Parent;
  /** Other keys that must find the parent: those of the salt, ion or tautomer as it was sent. */
  readonly sentInchiKeys: readonly string[];
  readonly removed: readonly RemovedFragment[];
  /** For each parent atom, its index in the caller's structure. */
  readonly callerAtoms: readonly number[];
  /** The net charge of the compound as it was sent, without its counter-ions. */
  readonly charge: number;
  /** The compound as it was drawn, without its counter-ions. */
  readonly drawn: Graph;
  /** For each parent atom, its hydrogens as it was sent. */
  readonly sentHydrogens: readonly number[];
}

/** Reduces SMILES or a molblock to its parent. Throws InputError. */
export const standardise = (structure: string): Standardised => allStages(standardising(structure));

/** Which InChIKeys to work out, as they are the dearest step. Without its own, a parent's `inchiKey` is empty. */
export type Keys = "all" | "parent" | "none";

export function* standardising(structure: string, keys: Keys = "all"): Stages<Standardised> {
  const { mol, graph: whole, isPlain } = yield* parsing(structure, true);
  let parentMol = mol;
  try {
    const { kept, removed } = desalt(whole);
    const neutral = neutralise(kept);
    yield;
    const reference = neutral.clone();
    const blend = adoptReferenceTautomer(reference);
    const shown = asBetaine(reference, blend);
    yield;
    if (!isPlain || !isSameDrawing(whole, shown)) parentMol = molToName(shown);
    yield;
    const written = orderedSmiles(shown, parentMol);
    yield;
    const inchiKey = keys === "none" ? "" : inchiKeyOfGraph(shown, parentMol);
    const sentKeys = new Set<string>();
    if (keys === "all") {
      if (parentMol !== mol) sentKeys.add(inchiKeyOfGraph(whole, mol));
      if (removed.length > 0 && !isSameDrawing(kept, shown)) sentKeys.add(inchiKeyOfGraph(kept));
      if (!isSameDrawing(neutral, reference) && !isSameDrawing(neutral, kept))
        sentKeys.add(inchiKeyOfGraph(neutral));
      sentKeys.delete(inchiKey);
    }
    yield;
    const parent = buildParent(parentMol, inchiKey, written, reference, blend);
    const callerAtoms = parent.graph.atoms.map(({ source }) => source);
    const hydrogensBySource: number[] = [];
    for (const { source, hydrogens } of kept.atoms) hydrogensBySource[source] = hydrogens;
    yield;
    return {
      parent,
      sentInchiKeys: [...sentKeys],
      removed,
      callerAtoms,
      charge: kept.charge,
      drawn: kept,
      sentHydrogens: callerAtoms.map((source) => hydrogensBySource[source] ?? 0),
    };
  } finally {
    if (parentMol !== mol) parentMol.delete();
    mol.delete();
  }
}

function isSameDrawing(a: Graph, b: Graph): boolean {
  return (
    a.atoms.length === b.atoms.length &&
    a.atoms.every(
      ({ hydrogens, charge, chirality }, i) =>
        hydrogens === b.atoms[i].hydrogens &&
        charge === b.atoms[i].charge &&
        !chirality === !b.atoms[i].chirality,
    ) &&
    a.bonds.every(
      ({ order, geometry }, i) => order === b.bonds[i].order && !geometry === !b.bonds[i].geometry,
    )
  );
}

/** Puts the atoms in the order of the canonical SMILES. `mol` has the atom order of `reference`. */
function buildParent(
  mol: Mol,
  inchiKey: string,
  { smiles, order: written }: ReturnType<typeof orderedSmiles>,
  reference: Graph,
  unordered: Blend,
): Parent {
  const order = written.filter((atom) => atom < reference.atoms.length);
  const graph = reference.select(order);
  const blend = {
    atoms: order.map((atom) => unordered.atoms[atom]),
    bonds: graph.bonds.map(({ from, to }) => unordered.bonds[reference.bondIndex(order[from], order[to])]),
  };
  const sites = findSites(graph, blend, () => {
    const labels = stereoLabels(mol);
    return order.map((atom) => labels.get(atom) ?? 0);
  });
  return {
    inchiKey,
    smiles,
    smilesAtoms:
      order.length === written.length ? [...order.keys()] : order.map((atom) => written.indexOf(atom)),
    graph,
    blend,
    sites,
    bareCharge: graph.charge - sites.filter((site) => site.protonated).length,
  };
}

function stereoLabels(mol: Mol): Map<number, number> {
  const tags = JSON.parse(mol.get_stereo_tags()) as {
    CIP_atoms: [number, string][];
    CIP_bonds: [number, number, string][];
  };
  const code = (label: string): number => label.charCodeAt(1);
  const labels = new Map<number, number>();
  for (const [atom, label] of tags.CIP_atoms) if (label !== "(?)") labels.set(atom, code(label));
  for (const [from, to, label] of tags.CIP_bonds) labels.set(from, code(label)).set(to, code(label));
  return labels;
}

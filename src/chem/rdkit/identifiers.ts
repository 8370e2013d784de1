/** SMILES and InChIKeys that never pass off a racemate as one enantiomer. */
import type { Graph } from "../graph/graph.js";
import { molToName, toJson, withJsonMol } from "./rdkit-json.js";
import { inchiKeyOf, lend, type Mol, writeSmiles } from "./rdkit.js";

const WITH_GROUPS = JSON.stringify({ CX_ENHANCEDSTEREO: true });
const WITH_COORDINATES = JSON.stringify({ CX_ENHANCEDSTEREO: true, CX_COORDS: true });

/** CXSMILES if the graph has stereo groups. */
export function canonicalSmiles(graph: Graph): string {
  return lend(molToName(graph), (mol) =>
    graph.hasStereoGroups ? mol.get_cxsmiles(WITH_GROUPS) : mol.get_smiles(),
  );
}

/** As `canonicalSmiles`, with the atoms in the order in which it names them. `mol` is the same molecule. */
export function orderedSmiles(graph: Graph, mol: Mol): { smiles: string; order: number[] } {
  if (!graph.hasStereoGroups) return writeSmiles(mol);
  // RDKit does not tell the order of a CXSMILES, but it lists coordinates in that order.
  const json = toJson(graph);
  const coords = json.atoms.map((_, atom) => [atom + 0.5, 0.5]);
  return withJsonMol({ ...json, conformers: [{ dim: 2, coords }] }, (numbered) => {
    const [, points] = /\|\((.*?)\)/.exec(numbered.get_cxsmiles(WITH_COORDINATES))!;
    return {
      smiles: numbered.get_cxsmiles(WITH_GROUPS),
      order: points.split(";").map((point) => parseInt(point)),
    };
  });
}

/** A standard InChI has only absolute centres, so those in a stereo group are left open. */
export function inchiKeyOfGraph(graph: Graph, mol?: Mol): string {
  if (!graph.hasStereoGroups) return mol ? inchiKeyOf(mol) : lend(molToName(graph), inchiKeyOf);
  const open = graph.clone();
  for (const atom of open.atoms) if (atom.stereoGroup) atom.chirality = undefined;
  return lend(molToName(open), inchiKeyOf);
}

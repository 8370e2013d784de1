import { asBetaine } from "../chem/parent/betaine.js";
import { editedSmiles } from "./edit-smiles.js";
import type { Graph } from "../chem/graph/graph.js";
import { microstateGraph } from "../chem/sites/microstate.js";
import type { Parent } from "../chem/parent/parent.js";
import { isMolblock, withParsed } from "../chem/rdkit/parse.js";
import { withGraphMol } from "../chem/rdkit/rdkit-json.js";
import { withMol } from "../chem/rdkit/rdkit.js";
import { redraw } from "./redraw.js";
import { standardise, type Standardised } from "../chem/parent/standardise.js";

/** The same text for every drawing of the molecule, and for most forms in the atom order of the parent's SMILES. */
export function microstateSmiles(parent: Parent, protonated: readonly boolean[]): string {
  const form = microstateGraph(parent, protonated);
  return editedSmiles(parent, form) ?? canonicalSmiles(form);
}

export const canonicalSmiles = (form: Graph): string => withGraphMol(form, (mol) => mol.get_smiles());

/** A molblock is itself. SMILES gets a 2D layout, and keeps its atom order. */
export function sentMolblock(structure: string): string {
  if (isMolblock(structure)) return structure;
  return withParsed(structure, ({ mol }) => (mol.has_coords() ? mol.get_molblock() : mol.get_new_coords()));
}

/** The parent (`protonated` null) or a microstate, as an edit of what the caller drew. */
export function microstateMolblock(structure: string, protonated: readonly boolean[] | null): string {
  const sent = standardise(structure);
  const { parent } = sent;
  const graph = protonated
    ? microstateGraph(parent, nearestEquivalent(sent, protonated))
    : asBetaine(parent.graph, parent.blend);
  return redraw(sentMolblock(structure), graph, sent.sentHydrogens);
}

/** CXSMILES with the caller's "and" and "or" groups, without which a racemate would read as one enantiomer. */
export function groupedSmiles(structure: string, protonated: readonly boolean[]): string {
  const fields = JSON.stringify({ CX_ENHANCEDSTEREO: true });
  return withMol(microstateMolblock(structure, protonated), (mol) => mol.get_cxsmiles(fields));
}

/** Leaves a proton on the atom that it was drawn on, where symmetry gives a choice, as in piperazine. */
function nearestEquivalent(
  { parent, sentHydrogens }: Standardised,
  protonated: readonly boolean[],
): readonly boolean[] {
  const { sites, graph } = parent;
  const wasProtonated = sites.map(
    (site) => sentHydrogens[site.atom] > graph.atoms[site.atom].hydrogens - Number(site.protonated),
  );
  const textOf = (state: readonly boolean[]): string => canonicalSmiles(microstateGraph(parent, state));
  let nearest = protonated;
  sites.forEach(({ symmetryClass }, site) => {
    for (let twin = 0; twin < site; twin++) {
      const areBothMoved = nearest[site] !== wasProtonated[site] && nearest[twin] !== wasProtonated[twin];
      if (sites[twin].symmetryClass !== symmetryClass || !areBothMoved || nearest[site] === nearest[twin])
        continue;
      const swapped = nearest.with(site, nearest[twin]).with(twin, nearest[site]);
      if (textOf(swapped) === textOf(nearest)) nearest = swapped;
    }
  });
  return nearest;
}

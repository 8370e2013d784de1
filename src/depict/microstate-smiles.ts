import type { Parent } from "../chem/parent/parent.js";
import { canonicalSmiles } from "../chem/rdkit/identifiers.js";
import { microstateGraph } from "../chem/sites/microstate.js";
import { withTetrahedralBoron } from "./boronate.js";
import { editedSmiles } from "./edit-smiles.js";

/** The same text for every drawing of the molecule, and for most forms in the atom order of the parent's SMILES. */
export function microstateSmiles(parent: Parent, protonated: readonly boolean[]): string {
  const form = withTetrahedralBoron(microstateGraph(parent, protonated));
  return editedSmiles(parent, form) ?? canonicalSmiles(form);
}

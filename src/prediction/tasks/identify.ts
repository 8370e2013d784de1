import { packParent } from "../../chem/parent/packed-parent.js";
import { standardise } from "../../chem/parent/standardise.js";
import type { Drawing } from "../views/prediction.js";
import { eachInput } from "../../workers/task.js";

export interface IdentifiedParent extends Omit<Drawing, "structure"> {
  readonly inchiKey: string;
  readonly smiles: string;
  readonly sentInchiKeys: readonly string[];
}

export const identify = eachInput((structure: string): { identity: IdentifiedParent; packed: string } => {
  const { parent, sentInchiKeys, removed, callerAtoms } = standardise(structure);
  const { inchiKey, smiles } = parent;
  return { identity: { inchiKey, smiles, sentInchiKeys, removed, callerAtoms }, packed: packParent(parent) };
});

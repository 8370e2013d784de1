import { packParent } from "../../chem/parent/packed-parent.js";
import { standardise, type Standardised } from "../../chem/parent/standardise.js";
import type { Drawing } from "../views/prediction.js";
import { unlessFailed } from "../../errors.js";
import { attempt, eachInput, type Task } from "../../workers/task.js";
import { rememberParent } from "./parents.js";
import { payloadsOf } from "./predict.js";

export interface IdentifiedParent extends Omit<Drawing, "structure"> {
  readonly inchiKey: string;
  readonly smiles: string;
  readonly sentInchiKeys: readonly string[];
}

export interface Identified {
  readonly identity: IdentifiedParent;
  /** The parent, for `predict`. */
  readonly packed?: string;
  /** The prediction, if it was made at once. */
  readonly payload?: string;
}

function identityOf({ parent, sentInchiKeys, removed, callerAtoms }: Standardised): IdentifiedParent {
  return { inchiKey: parent.inchiKey, smiles: parent.smiles, sentInchiKeys, removed, callerAtoms };
}

export const identify = eachInput((structure: string): Identified => {
  const standard = standardise(structure);
  return { identity: identityOf(standard), packed: packParent(standard.parent) };
});

/** One trip in place of two, for structures that the cache is unlikely to know. */
export const identifyAndPredict: Task<string, Identified> = (structures) =>
  unlessFailed(
    structures.map((structure) => attempt(() => standardise(structure))),
    async (standards) =>
      (await payloadsOf(standards.map(({ parent }) => parent))).map((payload, position) => {
        rememberParent(standards[position].parent);
        return payload instanceof Error ? payload : { identity: identityOf(standards[position]), payload };
      }),
  );

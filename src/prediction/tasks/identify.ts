import { packParent } from "../../chem/parent/packed-parent.js";
import { type Keys, type Standardised, standardising } from "../../chem/parent/standardise.js";
import type { Drawing } from "../views/prediction.js";
import { unlessFailed } from "../../errors.js";
import { inStep, type Task } from "../../workers/task.js";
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

export const identifyParents: Task<string, Identified> = (structures) =>
  Promise.resolve(
    inStep(structures.map((structure) => standardising(structure))).map((standard) =>
      standard instanceof Error
        ? standard
        : { identity: identityOf(standard), packed: packParent(standard.parent) },
    ),
  );

/** One trip in place of two, for structures that the cache is unlikely to know. */
export const identifyAndPredict =
  (keys: Keys): Task<string, Identified> =>
  (structures) =>
    unlessFailed(inStep(structures.map((structure) => standardising(structure, keys))), async (standards) =>
      (await payloadsOf(standards.map(({ parent }) => parent))).map((payload, position) => {
        rememberParent(standards[position].parent);
        return payload instanceof Error ? payload : { identity: identityOf(standards[position]), payload };
      }),
    );

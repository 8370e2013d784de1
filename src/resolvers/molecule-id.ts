import { createHash } from "node:crypto";
import { ID, Resolver, Root } from "type-graphql";
import { PREDICTION_VERSION } from "../prediction/version.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { Computed } from "../schema/described.js";
import { MoleculeType } from "../schema/molecule.js";

@Resolver(() => MoleculeType)
export class MoleculeIdResolver {
  /** A cache merges molecules that have one id, so they must agree in every field, atom indices included. */
  @Computed(
    () => ID,
    "For a client's cache. It differs with the structure as sent, the model, a correction and the conditions.",
  )
  id(@Root() { smiles, structure, callerAtoms, appliedCorrection, medium }: Prediction): string {
    const parts = [PREDICTION_VERSION, smiles, callerAtoms && structure, appliedCorrection?.version, medium];
    return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 22);
  }
}

import { LRUCache } from "lru-cache";
import { packParent, unpackParent } from "../../chem/parent/packed-parent.js";
import type { Parent } from "../../chem/parent/parent.js";
import { type Keys, standardising } from "../../chem/parent/standardise.js";
import { allStages } from "../../chem/stages.js";

/** A parent by its own SMILES, and packed where the caller has it so. */
export interface ParentSource {
  readonly smiles: string;
  readonly packed?: string;
}

/**
 * A molecule's microstates are drawn one after another, and usually just after it was predicted. They are kept
 * packed, as objects that live this long bring on full collections, and each of those discards compiled code.
 */
const recent = new LRUCache<string, string>({ max: 256 });

/** For drawing. Its `inchiKey` may be empty. */
export const parentOf = (smiles: string): Parent =>
  parentFrom({ smiles, packed: recent.get(smiles) }, "none");

export function parentFrom({ smiles, packed }: ParentSource, keys: Keys): Parent {
  const parent = packed === undefined ? allStages(standardising(smiles, keys)).parent : unpackParent(packed);
  recent.set(smiles, packed ?? packParent(parent));
  return parent;
}

export function rememberParent(parent: Parent): void {
  recent.set(parent.smiles, packParent(parent));
}

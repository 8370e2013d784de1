import { LRUCache } from "lru-cache";
import { packParent, unpackParent } from "../../chem/parent/packed-parent.js";
import type { Parent } from "../../chem/parent/parent.js";
import { standardise } from "../../chem/parent/standardise.js";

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

export function parentOf(smiles: string, packed = recent.get(smiles)): Parent {
  const parent = packed === undefined ? standardise(smiles).parent : unpackParent(packed);
  recent.set(smiles, packed ?? packParent(parent));
  return parent;
}

export function rememberParent(parent: Parent): void {
  recent.set(parent.smiles, packParent(parent));
}

import { neutralise } from "./neutralise.js";
import type { Parent } from "./parent.js";
import { withParsed } from "../rdkit/parse.js";
import { adoptReferenceTautomer } from "../tautomers/reference-tautomer.js";

/**
 * The bonds and tautomers behind a parent's own SMILES, without the naming that is most of `standardise`.
 * Each atom's `source` is its index in that SMILES.
 */
export function blendedGraphOf(smiles: string): Pick<Parent, "graph" | "blend"> {
  return withParsed(smiles, (parsed) => {
    const graph = neutralise(parsed.graph);
    return { graph, blend: adoptReferenceTautomer(graph) };
  });
}

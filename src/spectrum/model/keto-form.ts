import type { Graph } from "../../chem/graph/graph.js";
import { isMobileCarbon } from "../../chem/graph/activators.js";
import { ketonise } from "../../chem/tautomers/ketonise.js";
import type { Parent, ParentAtom } from "../../chem/parent/parent.js";

export interface KetoForm {
  readonly graph: Graph;
  /** For the oxygen of each enol that was redrawn, the carbon that now has its hydrogen. */
  readonly enolCarbons: ReadonlyMap<number, ParentAtom>;
}

/** Redraws the enols of 1,3-dicarbonyls and the like, such as dimedone. Phenols stay. */
export function ketoForm({ graph: reference, sites }: Parent): KetoForm {
  let graph = reference;
  const enolCarbons = new Map<number, ParentAtom>();
  for (const { atom: oxygen, group, kind } of sites) {
    if (group !== "enol" || kind !== "acid") continue;
    const [carbon] = graph.neighbours[oxygen];
    const alpha = graph.neighbours[carbon].find((other) => graph.bond(carbon, other).order === 2);
    if (alpha === undefined || !isMobileCarbon(graph, alpha)) continue;
    if (graph === reference) graph = reference.clone();
    ketonise(graph, oxygen, alpha);
    enolCarbons.set(oxygen, alpha as ParentAtom);
  }
  return { graph, enolCarbons };
}

import type { Graph } from "../graph/graph.js";
import type { Parent } from "../parent/parent.js";
import { settleCharges } from "../graph/resonance.js";

/** The best Lewis structure with a proton on just those of the parent's sites that `protonated` marks. */
export function microstateGraph(parent: Parent, protonated: readonly boolean[]): Graph {
  const graph = parent.graph.clone();
  parent.sites.forEach((site, index) => {
    const added = Number(protonated[index]) - Number(site.protonated);
    graph.atoms[site.atom].hydrogens += added;
    graph.atoms[site.atom].charge += added;
  });
  settleCharges(graph);
  return graph;
}

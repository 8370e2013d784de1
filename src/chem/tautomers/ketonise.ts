import type { Graph } from "../graph/graph.js";

/** Redraws an enol as its carbonyl compound: the hydrogen moves from `oxygen` to `alpha`. */
export function ketonise(graph: Graph, oxygen: number, alpha: number): void {
  const [carbon] = graph.neighbours[oxygen];
  Object.assign(graph.bond(carbon, alpha), { order: 1, geometry: undefined });
  graph.bond(carbon, oxygen).order = 2;
  graph.atoms[oxygen].hydrogens--;
  graph.atoms[alpha].hydrogens++;
}

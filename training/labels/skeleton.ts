import type { Graph } from "#src/chem/graph/graph.js";
import type { Parent } from "#src/chem/parent/parent.js";
import { colourAtoms, mix } from "#src/chem/graph/symmetry.js";

function fingerprint(graph: Graph): string {
  const colours = colourAtoms(graph, () => 0);
  return [1, 2]
    .map((salt) => colours.reduce((sum, colour) => sum + mix(colour, salt), 0).toString(36))
    .join("/");
}

/** Equal for all tautomers and stereoisomers, also those that are different parents, as two alkenes are. */
export function skeletonOf({ graph }: Pick<Parent, "graph">): string {
  const hydrogens = graph.atoms.reduce((sum, atom) => sum + atom.hydrogens - atom.charge, 0);
  return `${fingerprint(graph)}/${hydrogens}`;
}

/** The rings and their linkers. Undefined with fewer than two rings, where a scaffold is no family. */
export function scaffoldOf({ graph }: Parent): string | undefined {
  if (graph.rings.length < 2) return undefined;
  let core = graph;
  for (;;) {
    const inner = [...core.atoms.keys()].filter((atom) => core.degree(atom) > 1);
    if (inner.length === core.atoms.length) return fingerprint(core);
    core = core.select(inner);
  }
}

import type { Graph, ParentAtom } from "../graph/graph.js";
import type { ParentSite } from "../parent/parent.js";
import type { Blend } from "../tautomers/reference-tautomer.js";
import { sitesAt } from "./site-rules.js";
import { colourAtoms } from "../graph/symmetry.js";

/** `stereoLabels` tells apart atoms whose surroundings differ only in configuration. */
export function findSites(graph: Graph, blend: Blend, stereoLabels: () => readonly number[]): ParentSite[] {
  const found = graph.atoms.flatMap((_, atom) =>
    sitesAt(graph, blend, atom).map((site) => ({ atom, ...site })),
  );
  const classesBy = (labelOf: (atom: number) => number): number[] => {
    const colours = colourAtoms(graph, labelOf);
    return found.map(({ atom, group }) =>
      found.findIndex((other) => other.group === group && colours[other.atom] === colours[atom]),
    );
  };
  const hasTwins = (classes: readonly number[]): boolean => classes.some((first, index) => first !== index);

  let classes = found.map(({ group }) => found.findIndex((other) => other.group === group));
  if (hasTwins(classes)) classes = classesBy((atom) => blend.atoms[atom].hydrogens);
  if (hasTwins(classes) && graph.hasStereo) {
    const labels = stereoLabels();
    classes = classesBy((atom) => blend.atoms[atom].hydrogens + 8 * labels[atom]);
  }

  return found.map(({ atom, group, hydrogensWhenProtonated }, index) => {
    const protonated = graph.atoms[atom].hydrogens >= hydrogensWhenProtonated;
    return {
      atom: atom as ParentAtom,
      group,
      kind: protonated ? "acid" : "base",
      protonated,
      referenceOccupancy: Math.max(0, blend.atoms[atom].hydrogens - hydrogensWhenProtonated + 1),
      symmetryClass: classes[index],
    };
  });
}

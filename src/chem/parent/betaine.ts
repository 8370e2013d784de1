import type { Graph } from "../graph/graph.js";
import type { Blend } from "../tautomers/reference-tautomer.js";
import { TYPICAL_PKA } from "../sites/site-groups.js";
import { sitesAt } from "../sites/site-rules.js";
import { colourAtoms } from "../graph/symmetry.js";

/** Acids at least this strong are drawn ionised beside a permanent cation, as databases draw them. */
const BETAINE_PKA = 5;

/** The atoms that lose a proton to make a permanent cation neutral, strongest acid first. */
function betaineAcids(graph: Graph, blend: Blend): number[] {
  if (graph.charge <= 0) return [];
  const colours = colourAtoms(graph, (atom) => graph.atoms[atom].hydrogens + 8 * graph.atoms[atom].charge);
  const acids = graph.atoms.flatMap(({ hydrogens }, atom) =>
    sitesAt(graph, blend, atom)
      .filter((site) => hydrogens === site.hydrogensWhenProtonated && TYPICAL_PKA[site.group] <= BETAINE_PKA)
      .map(({ group }) => ({ atom, pKa: TYPICAL_PKA[group] })),
  );
  return acids
    .sort((a, b) => a.pKa - b.pKa || colours[a.atom] - colours[b.atom])
    .slice(0, graph.charge)
    .map(({ atom }) => atom);
}

/** The form that the parent's SMILES and InChIKey describe. */
export function asBetaine(reference: Graph, blend: Blend): Graph {
  const acids = betaineAcids(reference, blend);
  if (acids.length === 0) return reference;
  const betaine = reference.clone();
  for (const atom of acids) {
    betaine.atoms[atom].hydrogens--;
    betaine.atoms[atom].charge--;
  }
  return betaine;
}

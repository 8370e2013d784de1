import { C, symbolOf } from "../../chem/graph/elements.js";
import type { Graph } from "../../chem/graph/graph.js";

export interface AtomType {
  /** Element, charge and multiple bonds. It stands in for a type that has no coefficient. */
  readonly family: string;
  /** Reads like SMILES: `CH2(O)`, `C(=O)(N)`, `cH(n)`. */
  readonly name: string;
}

const BOND_SYMBOLS = ["", "", "=", "#"];

/**
 * Each atom with its hydrogens, charge, multiple bonds and heteroatom neighbours. Atoms of a fully conjugated
 * ring are in lower case, and the bonds of that ring have no order, so that no Kekulé form is preferred.
 */
export function atomTypes(graph: Graph): AtomType[] {
  const isConjugated = (atom: number): boolean => graph.element(atom) !== C || graph.piBonds(atom) > 0;
  const planarRings = graph.rings.filter((ring) => ring.every(isConjugated));
  const planarAtoms = new Set(planarRings.flat());
  const isPlanarBond = graph.markRingBonds(planarRings);
  const symbols = graph.atoms.map(({ element }, atom) =>
    planarAtoms.has(atom) ? symbolOf(element).toLowerCase() : symbolOf(element),
  );

  return graph.atoms.map(({ hydrogens, charge }, atom) => {
    const branches: string[] = [];
    const multipleBonds: string[] = [];
    graph.neighbours[atom].forEach((other, position) => {
      const bond = graph.bondsAt[atom][position];
      const order = isPlanarBond[bond] ? "" : BOND_SYMBOLS[graph.bonds[bond].order];
      multipleBonds.push(order);
      if (order || graph.element(other) !== C) branches.push(`(${order}${symbols[other]})`);
    });
    const sign = (charge > 0 ? "+" : "-").repeat(Math.abs(charge));
    const hydrogenCount = hydrogens > 1 ? `H${hydrogens}` : "H".repeat(hydrogens);
    return {
      family: `any ${symbols[atom]}${sign}${multipleBonds.sort().join("")}`,
      name: symbols[atom] + hydrogenCount + sign + branches.sort().join(""),
    };
  });
}

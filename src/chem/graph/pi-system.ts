import { AlternatingPaths, type Pairing, UNPAIRED } from "./alternating-paths.js";
import { C, usualValence } from "./elements.js";
import type { Graph } from "./graph.js";
import { isMobileCarbon } from "./activators.js";
import { isCarboxylCarbon, isFixedAnion, isStrongAcceptor, oxideOxygenOf } from "./groups.js";

/**
 * The double bonds of a graph that can shift, and the atoms that can gain or lose one.
 * Triple bonds, cumulenes, hypervalent centres and carboxyl groups stay as they are drawn.
 */
export class PiSystem {
  readonly isMember: Uint8Array;
  pairing: Pairing;

  constructor(readonly graph: Graph) {
    const size = graph.atoms.length;
    this.isMember = new Uint8Array(size);
    this.pairing = new Int16Array(size).fill(UNPAIRED);
    for (let atom = 0; atom < size; atom++) this.isMember[atom] = Number(this.canShift(atom));
    for (const { from, to, order } of graph.bonds) {
      if (order !== 2) continue;
      if (this.isMember[from] && this.isMember[to]) {
        this.pairing[from] = to;
        this.pairing[to] = from;
      } else this.isMember[from] = this.isMember[to] = 0;
    }
  }

  /** 1 when the atom needs a double bond to be neutral, 0 when it is neutral without one. */
  spareValence(atom: number): number {
    const { element, hydrogens } = this.graph.atoms[atom];
    return usualValence(element) - this.graph.degree(atom) - hydrogens;
  }

  isPaired(atom: number): boolean {
    return this.pairing[atom] !== UNPAIRED;
  }

  /** Paths from `root`, or undefined when no double bond is next to it. */
  pathsFrom(root: number, pairing: Pairing = this.pairing): AlternatingPaths | undefined {
    if (!this.isMember[root] || pairing[root] !== UNPAIRED) return undefined;
    if (this.graph.neighbours[root].every((other) => pairing[other] === UNPAIRED)) return undefined;
    return new AlternatingPaths(this.graph.neighbours, pairing, root);
  }

  /** Writes a pairing into the graph's bond orders. Hydrogens and charges are for the caller to move. */
  adopt(pairing: Pairing): void {
    this.pairing = pairing;
    for (const bond of this.graph.bonds) {
      if (this.isMember[bond.from] && this.isMember[bond.to])
        bond.order = pairing[bond.from] === bond.to ? 2 : 1;
    }
  }

  private canShift(atom: number): boolean {
    const { graph } = this;
    const { element, radicalElectrons, hydrogens, charge } = graph.atoms[atom];
    const spare = this.spareValence(atom);
    if (usualValence(element) === 0 || radicalElectrons > 0 || spare < 0 || spare > 1) return false;
    const piBonds = graph.piBonds(atom);
    if (piBonds > 1) return false;
    if (element === C) {
      if (piBonds === 1) return !isCarboxylCarbon(graph, atom);
      if (spare === 0) return hydrogens > 0 && isMobileCarbon(graph, atom);
      // The enolate of a plain ketone is drawn on carbon: on oxygen it could be read back as another compound.
      const isActivated = graph.neighbours[atom].some((other) => isStrongAcceptor(graph, other));
      return charge > 0 || !isActivated || isMobileCarbon(graph, atom);
    }
    if (graph.degree(atom) === 1 && oxideOxygenOf(graph, graph.neighbours[atom][0]) === atom) return false;
    return !isFixedAnion(graph, atom);
  }
}

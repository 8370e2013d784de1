import { type Pairing, UNPAIRED } from "../graph/alternating-paths.js";
import { C, usualValence } from "../graph/elements.js";
import { isMobileCarbon } from "../graph/activators.js";
import { isNitroNitrogen, oxideOxygenOf } from "../graph/groups.js";
import type { PiSystem } from "../graph/pi-system.js";
import { aromaticityCost, unpairedCost } from "./tautomer-cost.js";

/** Forms this far above the best are still explored, so that the search can leave a local minimum. */
const SEARCH_WINDOW = 3;
/** Bounds the time spent on one conjugated system. Drugs need under 50. */
const MAX_EXPLORED = 300;
/** Each form costs more in a larger system and molecule, so past this many atoms fewer are explored. */
const LARGE_SYSTEM = 60;

export interface Tautomer {
  readonly pairing: Pairing;
  readonly cost: number;
}

export interface Move extends Tautomer {
  readonly donor: number;
  readonly acceptor: number;
}

/** What a terminus trades for a double bond: its hydrogen, or (having none to give) its neutrality. */
type Terminus = "hydrogen" | "charge";

/** The tautomers, and for a permanent cation the resonance forms, of one conjugated system. */
export class TautomerSearch {
  readonly termini = new Map<number, Terminus>();
  private readonly planarRings: readonly (readonly number[])[];
  private readonly costs = new Map<number, number>();
  private readonly donorKinds = new Set<Terminus>();

  constructor(
    private readonly system: PiSystem,
    readonly atoms: readonly number[],
  ) {
    const { graph } = system;
    this.planarRings = graph.rings.filter(
      (ring) => atoms.includes(ring[0]) && ring.every((atom) => system.isMember[atom]),
    );
    for (const atom of atoms) {
      const kind = this.terminusKind(atom);
      if (!kind) continue;
      this.termini.set(atom, kind);
      if (system.isPaired(atom)) this.donorKinds.add(kind);
    }
  }

  /** All forms of least cost. */
  best(): Tautomer[] {
    const start = { pairing: this.system.pairing, cost: 0 };
    const seen = new Set([this.identify(start.pairing)]);
    const found: Tautomer[] = [start];
    const waiting: Tautomer[] = [start];
    let least = 0;
    const size = (this.atoms.length * this.system.graph.atoms.length) / LARGE_SYSTEM ** 2;
    // A step that finds a better form is free, so that even the largest system reaches a minimum.
    let stepsLeft = MAX_EXPLORED / Math.max(1, size ** 2);
    while (stepsLeft > 0) {
      const leastBefore = least;
      const form = waiting.sort((a, b) => b.cost - a.cost).pop();
      if (!form || form.cost > least + SEARCH_WINDOW) break;
      for (const move of this.movesFrom(form)) {
        if (move.cost > least + SEARCH_WINDOW) continue;
        const identity = this.identify(move.pairing);
        if (seen.has(identity)) continue;
        seen.add(identity);
        found.push(move);
        waiting.push(move);
        least = Math.min(least, move.cost);
      }
      if (least === leastBefore) stepsLeft--;
    }
    return found.filter(({ cost }) => cost === least);
  }

  /** The forms that one hydrogen or one charge, moved along one conjugated path, leads to. */
  movesFrom({ pairing, cost }: Tautomer): Move[] {
    const { graph } = this.system;
    const moves: Move[] = [];
    let aromaticity: number | undefined;
    for (const [donor, kind] of this.termini) {
      const paths = this.donorKinds.has(kind) ? this.system.pathsFrom(donor, pairing) : undefined;
      if (!paths) continue;
      for (const acceptor of paths.ends) {
        if (this.termini.get(acceptor) !== kind) continue;
        const shifted = paths.shiftedTo(acceptor);
        aromaticity ??= aromaticityCost(graph, this.planarRings, pairing);
        const ringChange = aromaticityCost(graph, this.planarRings, shifted) - aromaticity;
        const change = this.costOf(acceptor) - this.costOf(donor) + ringChange;
        moves.push({ pairing: shifted, cost: cost + change, donor, acceptor });
      }
    }
    return moves;
  }

  private terminusKind(atom: number): Terminus | undefined {
    const { graph } = this.system;
    const element = graph.element(atom);
    if (element === C)
      return graph.atoms[atom].charge === 0 && isMobileCarbon(graph, atom) ? "hydrogen" : undefined;
    if (isNitroNitrogen(graph, atom)) return undefined;
    const holdsHydrogen =
      graph.degree(atom) < usualValence(element) || oxideOxygenOf(graph, atom) !== undefined;
    return holdsHydrogen ? "hydrogen" : "charge";
  }

  private costOf(atom: number): number {
    let cost = this.costs.get(atom);
    if (cost === undefined)
      this.costs.set(atom, (cost = unpairedCost(this.system.graph, this.planarRings, atom)));
    return cost;
  }

  private identify(pairing: Pairing): string {
    let identity = "";
    for (const atom of this.termini.keys()) identity += pairing[atom] === UNPAIRED ? "1" : "0";
    return identity;
  }
}

export function tautomerSearches(system: PiSystem): TautomerSearch[] {
  return system.graph
    .components((atom) => system.isMember[atom] === 1)
    .filter((atoms) => atoms.length > 2)
    .map((atoms) => new TautomerSearch(system, atoms));
}

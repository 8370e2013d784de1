/** How a form differs, as a tautomer, from what the caller drew. */
import { C, usualValence } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";
import { isCarboxylCarbon } from "../chem/graph/groups.js";
import type { Standardised } from "../chem/parent/standardise.js";

export interface TautomerComparison {
  /** Equal for forms that are tautomers of each other. */
  readonly family: string;
  /** How many drawn hydrogens have gone to another atom of their conjugated system. */
  readonly moves: number;
}

export class DrawnTautomer {
  /** What was sent, in the parent's atom order. */
  readonly graph: Graph;
  /** Atoms that can pass a hydrogen among themselves. An atom that cannot stands alone. */
  private readonly systems: number[][];

  constructor({ parent, drawn, callerAtoms }: Standardised) {
    const positions = new Map(drawn.atoms.map(({ source }, atom) => [source, atom]));
    const graph = (this.graph = drawn.select(callerAtoms.map((source) => positions.get(source)!)));
    // Which oxygen of an acid holds its proton is no tautomerism, and nor is its becoming a zwitterion.
    const isUnsaturated = (atom: number) =>
      graph.piBonds(atom) + parent.graph.piBonds(atom) > 0 &&
      graph.degree(atom) <= usualValence(graph.element(atom)) &&
      !isCarboxylCarbon(parent.graph, atom);
    const sites = new Set<number>(parent.sites.map(({ atom }) => atom));
    const isConjugated = (atom: number) =>
      isUnsaturated(atom) ||
      ((graph.element(atom) !== C || sites.has(atom)) && graph.neighbours[atom].some(isUnsaturated));
    const alone = [...sites].filter((atom) => !isConjugated(atom)).map((atom) => [atom]);
    this.systems = [...graph.components(isConjugated), ...alone];
  }

  compare(form: Graph): TautomerComparison {
    const changes = this.systems.map((system) => this.changesIn(system, form));
    return {
      family: changes.map(({ gained, lost }) => gained - lost).join(),
      moves: changes.reduce((sum, { gained, lost }) => sum + Math.min(gained, lost), 0),
    };
  }

  /** `form`, but drawn as it was sent in each system that has only become another tautomer. */
  restore(form: Graph): Graph {
    const restored = form.clone();
    for (const system of this.systems) {
      const { gained, lost } = this.changesIn(system, form);
      if (gained !== lost || gained === 0) continue;
      for (const atom of system) {
        const { hydrogens, charge, chirality } = this.graph.atoms[atom];
        Object.assign(restored.atoms[atom], { hydrogens, charge, chirality });
        for (const bond of form.bondsAt[atom]) Object.assign(restored.bonds[bond], this.graph.bonds[bond]);
      }
    }
    return restored;
  }

  private changesIn(system: readonly number[], form: Graph): { gained: number; lost: number } {
    const changes = system.map((atom) => form.atoms[atom].hydrogens - this.graph.atoms[atom].hydrogens);
    const total = (sign: number) => changes.reduce((sum, change) => sum + Math.max(0, sign * change), 0);
    return { gained: total(1), lost: total(-1) };
  }
}

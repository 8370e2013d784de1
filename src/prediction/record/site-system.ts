import { exp10, logWeight, protonCount, type State } from "../../equilibrium/energy-model.js";
import {
  likeliestStates,
  type SearchLimits,
  type WeightedState,
} from "../../equilibrium/likeliest-states.js";
import type { Macrostate } from "../../equilibrium/macrostate.js";
import { solve } from "../../equilibrium/solve.js";
import { SiteSymmetry } from "../../equilibrium/symmetry.js";
import { unchargedStates } from "../../equilibrium/uncharged.js";
import { MICROSTATES_PER_CHARGE, RAREST_MICROSTATE } from "../limits.js";
import type { Energetics } from "./record.js";

/** A state that stands for all those equivalent to it. */
export interface DistinctState {
  readonly state: State;
  readonly multiplicity: number;
}

/** The results whose cost grows steeply with the number of sites. */
export interface Analysis {
  readonly macrostates: Macrostate[];
  /** For each number of protons, most populated first. */
  readonly forms: DistinctState[][];
}

/** Up to here an analysis takes about a millisecond, less than it would cost to send it to a worker. */
const MAX_LIGHT_SITES = 9;
/** Steps of arithmetic in a search for forms: about a fifth of a second. */
const MAX_SEARCH_COST = 100e6;

const ROUNDING_OF_SUMS = 1e-8;

/** The arithmetic of one set of energies. Each part is worked out when first needed. */
export class SiteSystem {
  private knownSymmetry?: SiteSymmetry;
  private knownMacrostates?: Macrostate[];
  private knownUnchargedStates?: WeightedState[];
  private knownAmphoteric?: { acid: number; base: number }[];
  private knownForms?: DistinctState[][];

  constructor(readonly energetics: Energetics) {}

  get symmetry(): SiteSymmetry {
    const { sites, distances } = this.energetics;
    return (this.knownSymmetry ??= new SiteSymmetry(
      sites.map((site) => site.symmetryClass),
      (first, second) => distances[first][second],
    ));
  }

  /** Best first. A permanent ion has none. */
  get unchargedStates(): readonly WeightedState[] {
    const { energetics } = this;
    return (this.knownUnchargedStates ??=
      energetics.fixedCharges.length > 0 ? [] : unchargedStates(energetics));
  }

  get macrostates(): Macrostate[] {
    return (this.knownMacrostates ??= solve(this.energetics));
  }

  get forms(): DistinctState[][] {
    return (this.knownForms ??= this.formsWithin(RAREST_MICROSTATE, () => MICROSTATES_PER_CHARGE));
  }

  /** Whether `macrostates` or `forms` could hold up an event loop. */
  get isHeavy(): boolean {
    return this.energetics.sites.length > MAX_LIGHT_SITES && !(this.knownMacrostates && this.knownForms);
  }

  adopt({ macrostates, forms }: Analysis): void {
    this.knownMacrostates = macrostates;
    this.knownForms = forms;
  }

  /** Up to `width` forms of each charge, down to `depth` log units below its main one. */
  formsWithin(depth: number, width: SearchLimits["width"]): DistinctState[][] {
    const { symmetry } = this;
    const isSymmetric = symmetry.largestMultiplicity > 1;
    const { widestSearch } = this;
    const levels = likeliestStates(this.energetics, {
      width: (protons) => Math.min(width(protons), widestSearch),
      depth: depth + Math.log10(symmetry.largestMultiplicity),
      keyOf: isSymmetric ? (state) => symmetry.keyOf(state) : undefined,
    });
    return levels.map((level) =>
      level
        .filter(({ state }) => !this.isPhantom(state))
        .map(({ state, logWeight }) => {
          const multiplicity = symmetry.multiplicityOf(state);
          return { form: { state, multiplicity }, logTotal: logWeight + Math.log10(multiplicity) };
        })
        .sort((first, second) => second.logTotal - first.logTotal)
        .map(({ form }) => form),
    );
  }

  /** How many forms of each charge can be afforded. It matters past 88 sites, or 20 that have a twin. */
  private get widestSearch(): number {
    const { keyCost, largestMultiplicity } = this.symmetry;
    const { length } = this.energetics.sites;
    // Each kept form is met again through its equivalents, from both sides, and then has them counted.
    const keys = 2 * Math.min(largestMultiplicity, 16) + Math.log2(largestMultiplicity);
    return Math.max(2, Math.floor(MAX_SEARCH_COST / length / (100 * length + keys * keyCost)));
  }

  /**
   * A nitrogen that is both an acid and a base has two sites. With the first empty and the second full it is
   * the neutral atom over again, at an energy too high to count.
   */
  isPhantom(state: State): boolean {
    const { sites } = this.energetics;
    this.knownAmphoteric ??= sites.flatMap(({ atom, kind }, base) => {
      const acid =
        kind === "base" ? sites.findIndex((other) => other.atom === atom && other.kind === "acid") : -1;
      return acid < 0 ? [] : [{ acid, base }];
    });
    return this.knownAmphoteric.some(({ acid, base }) => state[base] === 1 && state[acid] === 0);
  }

  /** The part of the molecules of net charge 0 that have no ionised site, which does not depend on pH. */
  unchargedShare(logSums: readonly number[]): number {
    const { bareCharge } = this.energetics;
    const share = this.unchargedStates.reduce(
      (sum, { logWeight }) => sum + exp10(logWeight - logSums[-bareCharge]),
      0,
    );
    return share > 1 - ROUNDING_OF_SUMS ? 1 : share;
  }

  /** The part of its own charge's molecules that a form holds, which does not depend on pH. */
  shareOf({ state, multiplicity }: DistinctState, logSums: readonly number[]): number {
    return Math.min(1, multiplicity * exp10(logWeight(this.energetics, state) - logSums[protonCount(state)]));
  }
}

import { exp10, logWeight, protonCount, type State } from "../../equilibrium/energy-model.js";
import { likeliestStates, type SearchLimits } from "../../equilibrium/likeliest-states.js";
import type { Macrostate } from "../../equilibrium/macrostate.js";
import { solve } from "../../equilibrium/solve.js";
import { SiteSymmetry, twinSites } from "../../equilibrium/symmetry.js";
import { MICROSTATES_PER_CHARGE, RAREST_MICROSTATE } from "../limits.js";
import type { Energetics } from "./record.js";

/** A state that stands for all those equivalent to it. */
export interface Form {
  readonly state: State;
  readonly multiplicity: number;
}

/** The results whose cost grows steeply with the number of sites. */
export interface Analysis {
  readonly macrostates: Macrostate[];
  /** For each number of protons, most populated first. */
  readonly forms: Form[][];
}

/** Up to here an analysis takes about a millisecond, less than it would cost to send it to a worker. */
const MAX_LIGHT_SITES = 9;

/** The arithmetic of one set of energies. Each part is worked out when first needed. */
export class SiteSystem {
  private knownSymmetry?: SiteSymmetry;
  private knownMacrostates?: Macrostate[];
  private knownForms?: Form[][];

  constructor(readonly energetics: Energetics) {}

  get symmetry(): SiteSymmetry {
    if (this.knownSymmetry) return this.knownSymmetry;
    const { sites, twinDistances } = this.energetics;
    const classes = sites.map((site) => site.symmetryClass);
    const twins = twinSites(classes);
    const distance = (first: number, second: number) =>
      twinDistances[twins.indexOf(first)][twins.indexOf(second)];
    return (this.knownSymmetry = new SiteSymmetry(classes, distance));
  }

  get macrostates(): Macrostate[] {
    return (this.knownMacrostates ??= solve(this.energetics));
  }

  get forms(): Form[][] {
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
  formsWithin(depth: number, width: SearchLimits["width"]): Form[][] {
    const { symmetry } = this;
    const isSymmetric = symmetry.largestMultiplicity > 1;
    const levels = likeliestStates(this.energetics, {
      width,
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

  /**
   * A nitrogen that is both an acid and a base has two sites. With the first empty and the second full it is
   * the neutral atom over again, at an energy too high to count.
   */
  isPhantom(state: State): boolean {
    const { sites } = this.energetics;
    return sites.some(
      (base, site) =>
        base.kind === "base" &&
        state[site] === 1 &&
        sites.some((acid, other) => acid.atom === base.atom && acid.kind === "acid" && state[other] === 0),
    );
  }

  /** The part of its own charge's molecules that a form holds, which does not depend on pH. */
  shareOf({ state, multiplicity }: Form, logSums: readonly number[]): number {
    return Math.min(1, multiplicity * exp10(logWeight(this.energetics, state) - logSums[protonCount(state)]));
  }
}

import type { State } from "./energy-model.js";
import { scramble } from "./hash.js";

/** Every pair of sites has a distance, so two rounds already see each site from every other. */
const ROUNDS = 2;

/**
 * Tells which states are one microstate. Two are when some permutation of the sites keeps their classes,
 * distances and protons, which colour refinement decides.
 */
export class SiteSymmetry {
  /** The sites that share their class with another. No permutation moves the rest. */
  private readonly twins: number[];
  private readonly isTwin: boolean[];
  private readonly bondHashes: Int32Array[];
  private readonly order: number;

  /** `distance` is only asked about sites that share their class with another. */
  constructor(
    private readonly classes: readonly number[],
    distance: (first: number, second: number) => number,
  ) {
    this.twins = twinSites(classes);
    this.isTwin = classes.map((_, site) => this.twins.includes(site));
    this.bondHashes = this.twins.map((site) =>
      Int32Array.from(this.twins, (other) => scramble(site === other ? -1 : distance(site, other) + 1)),
    );
    this.order = this.permutationsKeeping(classes.map(() => 0));
  }

  /** No microstate has a larger multiplicity than this. */
  get largestMultiplicity(): number {
    return this.order;
  }

  /** About how many steps of arithmetic `keyOf` takes. */
  get keyCost(): number {
    return ROUNDS * this.twins.length ** 2;
  }

  /** Equal for equivalent states, and for those alone. */
  keyOf(state: State): string {
    if (this.twins.length === 0) return state.join("");
    let low = 0;
    let high = 0;
    for (const colour of this.refined(this.coloursOf(state))) {
      low = (low + colour) | 0;
      high = (high + scramble(colour)) | 0;
    }
    let key = "";
    for (let site = 0; site < state.length; site++) if (!this.isTwin[site]) key += state[site];
    return `${key}-${((low >>> 0) * 2 ** 20 + (high >>> 12)).toString(36)}`;
  }

  /** How many states are equivalent to this one, itself included. */
  multiplicityOf(state: State): number {
    return this.twins.length === 0 ? 1 : Math.round(this.order / this.permutationsKeeping(state));
  }

  /** Pins one site at a time; the number of places that it could have gone is the size of its colour. */
  private permutationsKeeping(state: State): number {
    let colours = this.refined(this.coloursOf(state));
    let count = 1;
    for (let twin = 0; twin < colours.length; twin++) {
      let alike = 0;
      for (let other = 0; other < colours.length; other++) if (colours[other] === colours[twin]) alike++;
      if (alike === 1) continue;
      count *= alike;
      colours = this.refined(colours.with(twin, scramble(colours[twin] + 1)));
    }
    return count;
  }

  private coloursOf(state: State): Int32Array {
    return new Int32Array(this.twins.map((site) => scramble(2 * this.classes[site] + state[site] + 1)));
  }

  private refined(start: Int32Array): Int32Array {
    let colours = start;
    for (let round = 0; round < ROUNDS; round++) {
      const previous = colours;
      colours = new Int32Array(previous.length);
      for (let twin = 0; twin < previous.length; twin++) {
        const bonds = this.bondHashes[twin];
        let sum = 0;
        for (let other = 0; other < bonds.length; other++)
          sum = (sum + scramble(previous[other] ^ bonds[other])) | 0;
        colours[twin] = sum;
      }
    }
    return colours;
  }
}

/** The sites that share their class with another. */
export function twinSites(classes: readonly number[]): number[] {
  return classes.flatMap((label, site) =>
    classes.indexOf(label) === classes.lastIndexOf(label) ? [] : [site],
  );
}

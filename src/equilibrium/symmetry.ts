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
  /** A search asks for a state's key on its way up and down, and then for its multiplicity. */
  private knownColours?: WeakMap<State, Int32Array>;
  private firstRound?: { empty: Int32Array; gains: Int32Array[] };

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
    this.order = this.twins.length === 0 ? 1 : this.permutationsKeeping(classes.map(() => 0));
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
    for (const colour of this.coloursOf(state)) {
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
    let colours = this.coloursOf(state);
    let count = 1;
    for (let twin = 0; twin < colours.length; twin++) {
      if (colours.indexOf(colours[twin]) === colours.lastIndexOf(colours[twin])) continue;
      const colour = colours[twin];
      count *= colours.filter((other) => other === colour).length;
      colours = this.refined(colours.with(twin, scramble(colour + 1)), ROUNDS);
    }
    return count;
  }

  private coloursOf(state: State): Int32Array {
    let colours = (this.knownColours ??= new WeakMap()).get(state);
    if (!colours)
      this.knownColours.set(state, (colours = this.refined(this.afterFirstRound(state), ROUNDS - 1)));
    return colours;
  }

  /** A site starts with one of two colours, so the first round is a sum over the full sites of what each adds. */
  private afterFirstRound(state: State): Int32Array {
    const { twins, bondHashes, classes } = this;
    if (!this.firstRound) {
      const colourOf = (site: number, held: number) => scramble(2 * classes[site] + held + 1);
      const gains = twins.map((site, other) => {
        const [empty, full] = [colourOf(site, 0), colourOf(site, 1)];
        return Int32Array.from(
          bondHashes,
          (bonds) => scramble(full ^ bonds[other]) - scramble(empty ^ bonds[other]),
        );
      });
      this.firstRound = {
        empty: this.refined(
          Int32Array.from(twins, (site) => colourOf(site, 0)),
          1,
        ),
        gains,
      };
    }
    const colours = this.firstRound.empty.slice();
    for (let other = 0; other < twins.length; other++) {
      if (!state[twins[other]]) continue;
      const gains = this.firstRound.gains[other];
      for (let twin = 0; twin < colours.length; twin++) colours[twin] += gains[twin];
    }
    return colours;
  }

  private refined(start: Int32Array, rounds: number): Int32Array {
    let colours = start;
    for (let round = 0; round < rounds; round++) {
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

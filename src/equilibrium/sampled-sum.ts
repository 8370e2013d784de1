import { exp10, microPKa, type EnergyModel, type State } from "./energy-model.js";
import { repeatableRandom } from "./hash.js";
import { likeliestStates } from "./likeliest-states.js";
import type { Macrostate } from "./macrostate.js";

/** Round trips between two neighbouring macrostates. The error falls with the square root of this. */
const TRIPS = 1500;
/** Past this many sites there are fewer trips, so that the time stops growing. */
const MANY_SITES = 60;
const TRIPS_PER_SWAP = 2;
/** Sites coupled this strongly share a proton, and the walk alone would seldom move it between them. */
const PARTNER_COUPLING = 2.5;

/**
 * Estimates the macrostates of a model too large to sum, in time proportional to N².
 *
 * For each pair of neighbouring macrostates, a rejection-free Monte Carlo walk adds a proton and takes one
 * away in turn, choosing the site with a rate of 10^(±pKa/2). The walk visits a state in proportion to its
 * Boltzmann weight times its total rate, so weighting each visit by 1/rate recovers both partition sums up to
 * one shared factor. The random numbers are fixed: one model always gives one answer.
 */
export function sampledMacrostates(model: EnergyModel): Macrostate[] {
  const siteCount = model.pKa.length;
  const starts = likeliestStates(model, { width: () => 4, depth: 3 });
  const walk = new Walk(model);
  const held = starts.map(() => new Float64Array(siteCount));
  const logSums = [0];
  const trips = TRIPS * Math.min(1, (MANY_SITES / siteCount) ** 2);

  for (let count = 0; count < siteCount; count++) {
    const [lower, upper] = walk.start(starts[count][0].state);
    for (let trip = 0; trip < trips; trip++) {
      if (trip % TRIPS_PER_SWAP === 0) walk.trySwap();
      walk.leave(0);
      walk.leave(1);
    }
    logSums.push(logSums[count] + Math.log10(upper.weight / lower.weight));
    lower.addSharesTo(held[count], walk.state);
    upper.addSharesTo(held[count + 1], walk.state);
  }

  return logSums.map((logSum, count) => {
    const walks = count === 0 || count === siteCount ? 1 : 2;
    return { logSum, occupancy: Array.from(held[count], (share) => Math.min(1, share / walks)) };
  });
}

/** The weight of the states that were visited, and of those in which each site was full. */
class Tally {
  weight = 0;
  /** While a site is full, this lacks `weight`. So a visit costs nothing for the sites that did not change. */
  private readonly held: Float64Array;

  constructor(siteCount: number) {
    this.held = new Float64Array(siteCount);
  }

  noteChange(site: number, held: number): void {
    this.held[site] += (1 - 2 * held) * this.weight;
  }

  addSharesTo(shares: Float64Array, state: Uint8Array): void {
    this.held.forEach((weight, site) => (shares[site] += Math.max(0, weight / this.weight + state[site])));
  }
}

class Walk {
  private readonly random = repeatableRandom();
  readonly state: Uint8Array;
  /** Of the lower macrostate and the upper. */
  private tallies: Tally[] = [];
  /** The rate at which each site changes: 10^(pKa/2) while it is empty, the inverse while it is full. */
  private readonly rates: Float64Array;
  /** The total rate of the empty sites, then of the full ones. */
  private readonly totals = new Float64Array(2);
  /** For a site that changes, the factor on another's rate when they end up unlike (2·other) or alike. */
  private readonly factors: Float64Array[];
  private readonly partners: [number, number][] = [];

  constructor(private readonly model: EnergyModel) {
    this.state = new Uint8Array(model.pKa.length);
    this.rates = new Float64Array(model.pKa.length);
    this.factors = model.coupling.map((row, site) =>
      Float64Array.from(row.flatMap((j, other) => (other === site ? [1, 1] : [exp10(-j / 2), exp10(j / 2)]))),
    );
    model.coupling.forEach((row, site) => {
      for (let other = 0; other < site; other++) {
        if (row[other] >= PARTNER_COUPLING) this.partners.push([site, other]);
      }
    });
  }

  start(state: State): Tally[] {
    this.state.set(state);
    this.totals.fill(0);
    state.forEach((held, site) => {
      this.rates[site] = exp10((0.5 - held) * microPKa(this.model, state, site));
      this.totals[held] += this.rates[site];
    });
    return (this.tallies = [new Tally(state.length), new Tally(state.length)]);
  }

  /** Counts the present state, then changes one of the sites that hold `held` protons. */
  leave(held: number): void {
    const { state, rates } = this;
    this.tallies[held].weight += 1 / this.totals[held];
    let remaining = this.random() * this.totals[held];
    let site = 0;
    // A product, as a branch here could not be foreseen.
    for (; site < state.length && remaining >= 0; site++) remaining -= rates[site] * (state[site] ^ held ^ 1);
    this.flip(state.lastIndexOf(held, site - 1));
  }

  /** A Metropolis move of one proton between partners, made while the walk is in the lower macrostate. */
  trySwap(): void {
    if (this.partners.length === 0) return;
    const [first, second] = this.partners[Math.floor(this.random() * this.partners.length)];
    if (this.state[first] === this.state[second]) return;
    const rateBefore = this.totals[0];
    const weightRatio = (this.flip(first) * this.flip(second)) ** 2;
    if (this.random() * rateBefore < weightRatio * this.totals[0]) return;
    this.flip(first);
    this.flip(second);
  }

  /** Returns the rate that the change had, which is the square root of its effect on the weight. */
  private flip(site: number): number {
    const { state, rates } = this;
    const factors = this.factors[site];
    const rate = rates[site];
    const now = (state[site] ^= 1);
    rates[site] = 1 / rate;
    this.tallies[0].noteChange(site, now);
    this.tallies[1].noteChange(site, now);
    let empty = 0;
    let full = 0;
    for (let other = 0; other < state.length; other++) {
      const held = state[other];
      const changed = (rates[other] *= factors[2 * other + (held ^ now ^ 1)]);
      full += held * changed;
      empty += (1 - held) * changed;
    }
    this.totals[0] = empty;
    this.totals[1] = full;
    return rate;
  }
}

import { protonCount, type EnergyModel, type PHRange, type State } from "./energy-model.js";
import { likeliestStates, type LikelyState } from "./likeliest-states.js";

export interface SiteReach {
  /** The state of lowest energy in the middle of the range. */
  readonly prevailing: State;
  /**
   * For each range, and each site: the least free energy, in log10 units above the best state at the same pH,
   * of any state in which the site differs from `prevailing`. A site with a cost of 3 never changes in more
   * than about 0.1% of molecules within the range.
   */
  readonly costs: number[][];
}

/** Enough to follow the tautomers of a purine beside a few other sites. */
const SEARCH = { width: () => 12, depth: 5 };

/**
 * How near each site comes to changing within some nested pH ranges. A site's own pKa says little: an
 * imidazole nitrogen loses its proton at 14, yet hands it to the other nitrogen at no cost. So this tries the
 * likeliest states of each charge, one change to each of them, and two changes to the best.
 */
export function siteReach(model: EnergyModel, ranges: readonly PHRange[]): SiteReach {
  const levels = likeliestStates(model, SEARCH);
  const best = levels.map((level) => level[0].logWeight);
  const prevailing = levels[bestCount(best, (ranges[0].min + ranges[0].max) / 2)][0].state;

  // For each number of protons, the largest weight seen with each site changed.
  const changed = best.map(() => new Array<number>(prevailing.length).fill(-Infinity));
  for (const level of levels) {
    level.forEach((found, rank) => noteNeighbours(model, prevailing, found, rank === 0, changed));
  }

  const costs = ranges.map((range) => {
    const ceilings = weightsToPrevail(best, range);
    return prevailing.map((_, site) =>
      ceilings.reduce((least, ceiling, count) => Math.min(least, ceiling - changed[count][site]), Infinity),
    );
  });
  return { prevailing, costs };
}

function noteNeighbours(
  model: EnergyModel,
  prevailing: State,
  { state, logWeight, pKa }: LikelyState,
  withPairs: boolean,
  changed: number[][],
): void {
  const count = protonCount(state);
  for (let site = 0; site < state.length; site++) {
    if (state[site] !== prevailing[site]) {
      raise(changed[count], site, logWeight);
      continue;
    }
    const step = 1 - 2 * state[site];
    const weight = logWeight + step * pKa[site];
    raise(changed[count + step], site, weight);
    if (!withPairs) continue;
    const coupling = model.coupling[site];
    for (let other = 0; other < state.length; other++) {
      if (other === site) continue;
      const otherStep = 1 - 2 * state[other];
      raise(
        changed[count + step + otherStep],
        site,
        weight + otherStep * (pKa[other] - step * coupling[other]),
      );
    }
  }
}

function raise(weights: number[], site: number, weight: number): void {
  if (weight > weights[site]) weights[site] = weight;
}

function bestCount(best: readonly number[], pH: number): number {
  let winner = 0;
  for (let count = 1; count < best.length; count++) {
    if (best[count] - count * pH > best[winner] - winner * pH) winner = count;
  }
  return winner;
}

/** For each number of protons, the weight at pH 0 that a state needs to be the best somewhere in the range. */
function weightsToPrevail(best: readonly number[], { min, max }: PHRange): number[] {
  // The best energy is piecewise linear in pH, so only the ends and the pH of each step need be tried.
  const steps = best.slice(1).map((weight, count) => weight - best[count]);
  const trials = [min, max, ...steps.filter((pH) => pH > min && pH < max)].map((pH) => {
    const count = bestCount(best, pH);
    return { pH, weight: best[count] - count * pH };
  });
  return best.map((_, count) => Math.min(...trials.map(({ pH, weight }) => weight + count * pH)));
}

import { flipped, logWeight, type EnergyModel, type State } from "./energy-model.js";
import { scramble } from "./hash.js";

export interface WeightedState {
  readonly state: State;
  /** At pH 0. */
  readonly logWeight: number;
}

export interface SearchLimits {
  /** The most states to keep with a number of protons. */
  readonly width: (protons: number) => number;
  /** How many log units below the best of its macrostate a state may lie. */
  readonly depth: number;
  /** Gives equivalent states one key, so that only one of them takes up room. */
  readonly keyOf?: (state: State) => string;
}

export interface LikelyState extends WeightedState {
  /** The pKa of each site in this state. */
  readonly pKa: readonly number[];
}

interface Found extends LikelyState {
  /** The sum of the tags of its full sites, which identifies a state before it is built. */
  readonly tag: number;
}

/** One site's change to a found state, or with a site of -1, that state itself. */
interface Candidate {
  readonly from: Found;
  readonly site: number;
  readonly logWeight: number;
  readonly tag: number;
}

/**
 * For each number of protons, the states of lowest energy, best first. A beam search adds protons one at a
 * time and then takes them away again, so it finds a state that is within reach from either side.
 */
export function likeliestStates(model: EnergyModel, limits: SearchLimits): LikelyState[][] {
  const siteCount = model.pKa.length;
  // 44 bits each, so that a sum over 512 sites is still exact.
  const tags = model.pKa.map((_, site) => (scramble(site + 1) >>> 0) * 4096 + (scramble(~site) & 4095));
  const levels: Found[][] = [[{ state: model.pKa.map(() => 0), logWeight: 0, pKa: model.pKa, tag: 0 }]];

  function advance(protons: number, change: 1 | -1): Found[] {
    const known = levels[protons] ?? [];
    const width = limits.width(protons);
    const candidates: Candidate[] = known.map((from) => ({
      from,
      site: -1,
      logWeight: from.logWeight,
      tag: from.tag,
    }));
    let floor = (known[0]?.logWeight ?? -Infinity) - limits.depth;
    if (known.length === width) floor = known[known.length - 1].logWeight;
    const changeable = change === 1 ? 0 : 1;
    for (const from of levels[protons - change]) {
      for (let site = 0; site < siteCount; site++) {
        if (from.state[site] !== changeable) continue;
        const weight = from.logWeight + change * from.pKa[site];
        if (weight < floor) continue;
        floor = Math.max(floor, weight - limits.depth);
        candidates.push({ from, site, logWeight: weight, tag: from.tag + change * tags[site] });
      }
    }
    const ranked = candidates.filter((candidate) => candidate.logWeight >= floor);
    return keepDistinct(model, ranked.sort(byWeight), width, limits.keyOf);
  }

  for (let count = 1; count <= siteCount; count++) levels[count] = advance(count, 1);
  for (let count = siteCount - 1; count > 1; count--) levels[count] = advance(count, -1);
  return levels;
}

/** Every state, in the same form. Only for small models. */
export function allStates(model: EnergyModel): WeightedState[] {
  return Array.from({ length: 2 ** model.pKa.length }, (_, mask) => {
    const state = model.pKa.map((_, site) => (mask >> site) & 1);
    return { state, logWeight: logWeight(model, state) };
  });
}

function byWeight(first: Candidate, second: Candidate): number {
  return second.logWeight - first.logWeight;
}

function keepDistinct(
  model: EnergyModel,
  ranked: Candidate[],
  width: number,
  keyOf: SearchLimits["keyOf"],
): Found[] {
  const kept: Found[] = [];
  const seen = new Set<number | string>();
  const isNew = (key: number | string) => !seen.has(key) && Boolean(seen.add(key));
  for (const { from, site, logWeight, tag } of ranked) {
    if (kept.length === width) break;
    if (!isNew(tag)) continue;
    const state = site < 0 ? from.state : flipped(from.state, site);
    if (keyOf && ranked.length > 1 && !isNew(keyOf(state))) continue;
    if (site < 0) {
      kept.push(from);
      continue;
    }
    const change = state[site] - from.state[site];
    const coupling = model.coupling[site];
    const pKa = from.pKa.slice();
    for (let other = 0; other < pKa.length; other++)
      if (other !== site) pKa[other] -= change * coupling[other];
    kept.push({ state, logWeight, pKa, tag });
  }
  return kept;
}

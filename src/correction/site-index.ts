/** Finds the measured sites that are most like a given one. */
import type { FragmentPool } from "../ml/similarity/fragments.js";

export interface Match<Site> {
  readonly site: Site;
  /** The weighted Jaccard index of the two pools. */
  readonly similarity: number;
  readonly rank: number;
}

/** Whole numbers, so that equal similarities are exactly equal. */
export type FragmentWeight = (fragment: number) => number;

/** An inverted index: a search touches only the sites that share a fragment, once for each that they share. */
export class SiteIndex<Site> {
  private readonly sites: Site[] = [];
  private readonly poolWeights: number[] = [];
  private readonly holders = new Map<number, number[]>();
  private shared = new Int32Array();

  constructor(private readonly weightOf: FragmentWeight) {}

  add(site: Site, pool: FragmentPool): void {
    const position = this.sites.push(site) - 1;
    let total = 0;
    for (const fragment of pool) {
      total += this.weightOf(fragment);
      const holders = this.holders.get(fragment);
      if (holders) holders.push(position);
      else this.holders.set(fragment, [position]);
    }
    this.poolWeights.push(total);
  }

  /**
   * Up to `count` sites of at least `minSimilarity`, most similar first. `rankOf` orders equally similar
   * ones, highest first, and leaves out those that it gives -Infinity.
   */
  nearest(
    pool: FragmentPool,
    count: number,
    minSimilarity: number,
    rankOf: (site: Site) => number,
  ): Match<Site>[] {
    const { sites, poolWeights } = this;
    if (this.shared.length !== sites.length) this.shared = new Int32Array(sites.length);
    const shared = this.shared.fill(0);
    let total = 0;
    for (const fragment of pool) {
      const weight = this.weightOf(fragment);
      total += weight;
      const holders = this.holders.get(fragment) ?? [];
      for (let next = 0; next < holders.length; next++) shared[holders[next]] += weight;
    }

    const best: Match<Site>[] = [];
    let [lowest, lowestRank] = [minSimilarity, -Infinity];
    for (let position = 0; position < sites.length; position++) {
      const similarity = shared[position] / (total + poolWeights[position] - shared[position]);
      if (!(similarity >= lowest)) continue;
      const rank = rankOf(sites[position]);
      if (rank === -Infinity || (similarity === lowest && rank <= lowestRank)) continue;
      const place =
        best.findLastIndex((other) => (other.similarity - similarity || other.rank - rank) >= 0) + 1;
      best.splice(place, 0, { site: sites[position], similarity, rank });
      if (best.length > count) best.pop();
      if (best.length === count) ({ similarity: lowest, rank: lowestRank } = best[count - 1]);
    }
    return best;
  }
}

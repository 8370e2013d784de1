import { LRUCache } from "lru-cache";
import { costOf } from "../workers/input-cost.js";

/** A new molecule adds 1 to its tenant's score. A cached one takes off more, as a wrong guess is the dearer. */
const SCORE = { known: -4, enough: 32, most: 64 };
/** In drug-sized molecules. Beyond it, a second trip is nothing beside a needless prediction. */
const LARGEST_GUESS = 8;

/** Guesses from a tenant's last structures whether its next ones will be missing from the cache. */
export class Novelty {
  private readonly scores = new LRUCache<string, number>({ max: 1000 });

  note(tenantId: string, isNew: boolean): void {
    const score = (this.scores.get(tenantId) ?? 0) + (isNew ? 1 : SCORE.known);
    this.scores.set(tenantId, Math.max(0, Math.min(SCORE.most, score)));
  }

  expectsNew(tenantId: string, structures: readonly string[]): boolean {
    const isLikely = (this.scores.get(tenantId) ?? 0) >= SCORE.enough;
    return isLikely && structures.every((structure) => costOf(structure) <= LARGEST_GUESS);
  }
}

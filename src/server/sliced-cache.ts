import type { CachedPrediction, PredictionCache } from "../store/index.js";

export type Cache = Pick<PredictionCache, "read" | "write">;

/** Each takes this thread a few milliseconds. A job's chunk fits in one. */
const AT_ONCE = { keys: 256, predictions: 128 };

/** Reads and writes a large request's molecules some at a time, so that other requests get in between. */
export function inSlices(cache: Cache): Cache {
  return {
    async read(tenantId, modelVersion, keys) {
      const found = new Map<string, CachedPrediction[]>();
      for (const some of slices(keys, AT_ONCE.keys)) {
        for (const [key, rows] of await cache.read(tenantId, modelVersion, some)) found.set(key, rows);
      }
      return found;
    },
    async write(tenantId, modelVersion, predictions) {
      for (const some of slices(predictions, AT_ONCE.predictions))
        await cache.write(tenantId, modelVersion, some);
    },
  };
}

function* slices<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

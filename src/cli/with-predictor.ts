import type { Predictor } from "../prediction/predictor.js";
import type { PoolOptions } from "../workers/pool.js";
import type { Store } from "../store/index.js";
import { withStore } from "./with-store.js";

/** Runs `work` with a predictor that caches in the database at `DATABASE_URL`, and stops its workers. */
export async function withPredictor<T>(
  work: (predictor: Predictor, store: Store) => Promise<T>,
  options: PoolOptions = {},
): Promise<T> {
  const { Predictor } = await import("../prediction/predictor.js");
  return withStore(async (store) => {
    const predictor = new Predictor({ ...options, cache: store.cache });
    try {
      return await work(predictor, store);
    } finally {
      await predictor.close();
    }
  });
}

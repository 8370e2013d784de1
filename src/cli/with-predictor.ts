import type { Predictor, PredictorOptions } from "../prediction/predictor.js";
import type { Services } from "../prediction/services.js";
import { asStoreError, driverMessage } from "../store/errors.js";
import type { Store } from "../store/index.js";
import type { PoolOptions } from "../workers/pool.js";
import { openCommandStore, withStore } from "./with-store.js";

/** Runs `work` with a predictor that caches in the database at `DATABASE_URL`, and stops its workers. */
export function withPredictor<T>(
  work: (predictor: Predictor, store: Store) => Promise<T>,
  options: PoolOptions = {},
): Promise<T> {
  return withStore((store) =>
    predicting({ ...options, cache: store.cache }, (predictor) => work(predictor, store)),
  );
}

interface FileWorkOptions extends PoolOptions {
  usesCache: boolean;
  /** Only a library makes the database indispensable. */
  usesLibrary: boolean;
  warn: (text: string) => void;
}

/** The same for a command that can do without its cache: if that fails, it warns once and goes on. */
export async function withOptionalCache<T>(
  work: (services: Services) => Promise<T>,
  { usesCache, usesLibrary, warn, ...options }: FileWorkOptions,
): Promise<T> {
  let hasFailed = false;
  const giveUp = (error: unknown): undefined => {
    const cause = asStoreError(error)?.forOperator ?? driverMessage(error);
    if (!hasFailed) warn(`warning: going on without the cache (--no-cache skips it). ${cause}`);
    hasFailed = true;
  };
  const opening = usesCache || usesLibrary ? openCommandStore() : undefined;
  const store = await (usesLibrary ? opening : opening?.catch(giveUp));
  const cache: PredictorOptions["cache"] = store && {
    read: async (...args) =>
      (hasFailed ? undefined : await store.cache.read(...args).catch(giveUp)) ?? new Map(),
    write: async (...args) => (hasFailed ? undefined : store.cache.write(...args).catch(giveUp)),
  };
  try {
    // Without a library nothing reads `store`.
    return await predicting({ ...options, cache: usesCache ? cache : undefined }, (predictor) =>
      work({ predictor, store: store! }),
    );
  } finally {
    await store?.close();
  }
}

async function predicting<T>(
  options: PredictorOptions,
  work: (predictor: Predictor) => Promise<T>,
): Promise<T> {
  const { Predictor } = await import("../prediction/predictor.js");
  const predictor = new Predictor(options);
  try {
    return await work(predictor);
  } finally {
    await predictor.close();
  }
}

import type { Store } from "../store/index.js";

/** Runs `work` on the database at `DATABASE_URL`, and closes it. */
export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const { openStore } = await import("../store/index.js");
  const store = await openStore();
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

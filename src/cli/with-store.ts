import type { Store } from "../store/index.js";

export async function openCommandStore(): Promise<Store> {
  const { openStore } = await import("../store/index.js");
  return openStore(undefined, { mayBlock: true });
}

/** Runs `work` on the database at `DATABASE_URL`, and closes it. */
export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openCommandStore();
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

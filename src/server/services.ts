import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { JobRunner } from "../jobs/runner.js";
import { Predictor } from "../prediction/predictor.js";
import type { Services } from "../prediction/services.js";
import { asStoreError, openStore } from "../store/index.js";
import type { Settings } from "./settings.js";
import { inSlices } from "./sliced-cache.js";
import { WriteBehind } from "./write-behind.js";

/** Under the 30 s after which container platforms kill a process that they have asked to stop. */
export const DRAIN_MS = 25_000;

export interface RunningServices extends Services {
  runJobs(): Promise<void>;
  /** Lets the job work in hand and `otherWork` finish, and then stops the workers and closes the database. */
  close(otherWork?: Promise<void>): Promise<void>;
}

/** What a server and a job worker both stand on. */
export async function openServices(settings: Settings, logger: Logger): Promise<RunningServices> {
  const store = await openStore(settings.databaseUrl);
  const cache = new WriteBehind(inSlices(store.cache), (error) => {
    const known = asStoreError(error);
    logger.warn(known ? { code: known.code } : { err: error }, "new predictions could not be cached");
  });
  const predictor = new Predictor({
    cache,
    workers: settings.workers,
    onFault: (error) => logger.error({ err: error }, "a worker failed on a molecule"),
  });
  let runner: JobRunner | undefined;
  return {
    store,
    predictor,
    async runJobs() {
      runner = await JobRunner.start({ store, predictor }, logger);
    },
    async close(otherWork) {
      const stopped = runner?.stop();
      const deadline = sleep(DRAIN_MS, undefined, { ref: false });
      await Promise.all([otherWork, Promise.race([stopped, deadline])]);
      await Promise.race([cache.flush(), deadline]);
      // Chunks that are still in hand fail with the workers, and are given back.
      await predictor.close();
      await stopped;
      await store.close();
    },
  };
}

import type { Store } from "../store/index.js";
import type { Requester } from "../workers/pool.js";
import type { Predictor } from "./predictor.js";

/** What outlives a request, a job or a command. */
export interface Services {
  readonly predictor: Predictor;
  readonly store: Store;
}

/** The same services, with their use of the workers counted as this client's. */
export function onBehalfOf(client: Requester, { predictor, store }: Services): Services {
  return { predictor: predictor.onBehalfOf(client), store };
}

import type { Store } from "../store/index.js";
import type { Predictor } from "./predictor.js";

/** What outlives a request, a job or a command. */
export interface Services {
  readonly predictor: Predictor;
  readonly store: Store;
}

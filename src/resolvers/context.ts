import DataLoader from "dataloader";
import type { Prediction } from "../prediction/views/prediction.js";
import type { Services } from "../prediction/services.js";

/** One request's tenant, and what it may use. */
export class Context {
  /** By batch function and group. Each is made when the request first needs it. */
  readonly loaders = new Map<unknown, Map<string, unknown>>();

  constructor(
    readonly services: Services,
    readonly tenantId: string,
  ) {}

  /** Calls `read` once the molecule's microstates can be listed without holding up other requests. */
  analysed<Result>(molecule: Prediction, read: () => Result): Result | Promise<Result> {
    return molecule.system.isHeavy ? loadAnalysis(this, molecule).then(read) : read();
  }
}

/**
 * Makes a function for one key out of one for many: all the fields of a request that ask at about the same
 * time, and in the same group, are served by one call. An error among the values rejects its own key.
 */
export function loader<Key, Value>(
  batch: (keys: readonly Key[], context: Context, group: string) => Promise<(Value | Error)[]>,
) {
  type Loaded = Exclude<Value, Error>;
  return (context: Context, key: Key, group = ""): Promise<Loaded> => {
    const groups = context.loaders.getOrInsertComputed(batch, () => new Map()) as Map<
      string,
      DataLoader<Key, Loaded>
    >;
    const create = () =>
      new DataLoader<Key, Loaded>((keys) => batch(keys, context, group) as Promise<(Loaded | Error)[]>);
    return groups.getOrInsertComputed(group, create).load(key);
  };
}

const loadAnalysis = loader((molecules: readonly Prediction[], { services }) =>
  services.predictor.analyse(molecules),
);

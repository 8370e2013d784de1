import DataLoader from "dataloader";
import type { Picture, Subject } from "../prediction/depictions.js";
import type { MoleculeError } from "../errors.js";
import type { Microstate } from "../prediction/views/microstate.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { Services } from "../prediction/services.js";

/** One request's tenant and loaders. Each loader gathers every field that needs it into one call. */
export class Context {
  readonly molecules = lazyLoader(async (structures: readonly string[]) => {
    // Wrapped, because DataLoader would turn a molecule's error into a rejection like any other.
    const results = await this.services.predictor.predict(this.tenantId, structures);
    return results.map((result): { molecule?: Prediction; error?: MoleculeError } =>
      result instanceof Error ? { error: result } : { molecule: result },
    );
  });
  readonly moleculesByKey = lazyLoader((keys: readonly string[]) =>
    this.services.predictor.lookUp(this.tenantId, keys),
  );
  readonly smiles = lazyLoader((states: readonly Microstate[]) =>
    this.services.predictor.depictions.smiles(states),
  );
  readonly molblocks = lazyLoader((subjects: readonly Subject[]) =>
    this.services.predictor.depictions.molblocks(subjects),
  );
  readonly svgs = lazyLoader((pictures: readonly Picture[]) =>
    this.services.predictor.depictions.svgs(pictures),
  );
  private readonly analyses = lazyLoader((molecules: readonly Prediction[]) =>
    this.services.predictor.analyse(molecules),
  );

  constructor(
    readonly services: Services,
    readonly tenantId: string,
  ) {}

  /** Calls `read` once the molecule's microstates can be listed without holding up other requests. */
  analysed<Result>(molecule: Prediction, read: () => Result): Result | Promise<Result> {
    return molecule.system.isHeavy ? this.analyses(molecule).then(read) : read();
  }
}

/** The `load` of a DataLoader that is only made if the request uses it. */
export function lazyLoader<Key, Value>(batch: (keys: readonly Key[]) => Promise<(Value | Error)[]>) {
  let loader: DataLoader<Key, Exclude<Value, Error>> | undefined;
  return (key: Key) =>
    (loader ??= new DataLoader(batch as DataLoader.BatchLoadFn<Key, Exclude<Value, Error>>)).load(key);
}

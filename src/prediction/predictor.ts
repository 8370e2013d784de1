import { LRUCache } from "lru-cache";
import type { CachedPrediction, NewPrediction, PredictionCache } from "../store/index.js";
import { Depictions } from "./depictions.js";
import { RequestError, type MoleculeError } from "../errors.js";
import { takingTurns } from "../taking-turns.js";
import { fromPayload } from "./record/payload.js";
import { Prediction } from "./views/prediction.js";
import { packDrawing, spelledPrediction, spellingKey } from "./spellings.js";
import type { Identified, IdentifiedParent } from "./tasks/identify.js";
import type {} from "./tasks/index.js";
import type { ParentSource } from "./tasks/parents.js";
import { PREDICTION_VERSION } from "./version.js";
import { Novelty } from "./novelty.js";
import { WorkerPool, type Requester, type PoolOptions, type Priority } from "../workers/pool.js";

export interface PredictorOptions extends PoolOptions {
  /** Without one, nothing is stored and no key is known. */
  readonly cache?: Pick<PredictionCache, "read" | "write">;
}

/** Characters of structure text whose identities are remembered: some 20,000 drug SMILES. */
const REMEMBERED_TEXT = 4_000_000;
/** Covers the time between a result being made and its row being visible to another request's read. */
const RECENT_RESULTS = { max: 5000, ttl: 30_000 };

/** The one pipeline behind every interface: structure → parent → cache or network → prediction. */
export class Predictor {
  readonly pool: WorkerPool;
  readonly depictions: Depictions;
  private readonly cache: PredictorOptions["cache"];
  private readonly version = PREDICTION_VERSION;
  // Both are keyed by tenant as well, so that a quick answer never shows what another tenant has sent.
  private readonly identities = new LRUCache<string, IdentifiedParent>({
    maxSize: REMEMBERED_TEXT,
    sizeCalculation: (_, key) => key.length + 150,
  });
  private readonly recent = new LRUCache<string, Promise<string | MoleculeError>>(RECENT_RESULTS);
  private readonly novelty = new Novelty();
  private readonly needsKeys: boolean = true;

  constructor(options: PredictorOptions = {}) {
    this.cache = options.cache;
    this.pool = new WorkerPool(options);
    this.depictions = new Depictions(this.pool);
  }

  /** The same predictor, with its use of the workers counted as this client's. */
  onBehalfOf(client: Requester): Predictor {
    const pool = this.pool.onBehalfOf(client);
    return Object.assign(Object.create(this) as Predictor, { pool, depictions: new Depictions(pool) });
  }

  /** The same predictor for bulk work that reads no `inchiKey`. Unless the cache needs that, it is left empty. */
  unkeyed(): Predictor {
    return Object.assign(Object.create(this) as Predictor, { needsKeys: false });
  }

  /**
   * A prediction or an error for each SMILES or molblock, in order. New predictions are stored before this
   * resolves. It rejects only when the whole call fails: overload, or a database fault.
   */
  async predict(
    tenantId: string,
    structures: readonly string[],
    priority?: Priority,
  ): Promise<(Prediction | MoleculeError)[]> {
    if (priority !== "bulk" || !this.cache) return this.predictParents(tenantId, structures, priority);
    const keys = new Map(structures.map((structure) => [structure, spellingKey(structure)]));
    const rows = await this.read(tenantId, [...keys.values()]);
    const spelled = structures.map((structure) =>
      spelledPrediction(this.version, structure, rows.get(keys.get(structure)!)),
    );
    const others = structures.filter((_, position) => !spelled[position]);
    const results = await this.predictParents(tenantId, others, priority, keys);
    let next = 0;
    return spelled.map((prediction) => prediction ?? results[next++]);
  }

  /** Null for a key that this tenant does not know. What an older model predicted is predicted again. */
  async lookUp(
    tenantId: string,
    inchiKeys: readonly string[],
    priority?: Priority,
  ): Promise<(Prediction | MoleculeError | null)[]> {
    const keys = inchiKeys.map((key) =>
      key
        .trim()
        .toUpperCase()
        .replace(/^INCHIKEY=/, ""),
    );
    const rows = await this.read(tenantId, keys);
    const stale = [...rows.values()].flatMap(([row]) => (row.payload === null ? [row] : []));
    const renewed = stale.length > 0 ? await this.renew(tenantId, stale, priority) : undefined;

    return takingTurns(keys, (key) => {
      const row = rows.get(key)?.[0];
      if (!row) return null;
      const payload = row.payload ?? renewed!.get(row.smiles)!;
      return payload instanceof Error ? payload : new Prediction(fromPayload(payload));
    });
  }

  /**
   * Does the heavy arithmetic of molecules with many sites in the workers. Their views would otherwise do it
   * on this thread, with the same results. Gives back each prediction, or an error in its place.
   */
  async analyse(
    predictions: readonly Prediction[],
    priority?: Priority,
  ): Promise<(Prediction | MoleculeError)[]> {
    const heavy = [...new Set(predictions)].filter((prediction) => prediction.system.isHeavy);
    const inputs = heavy.map(({ record, hasSummary }) => ({
      energetics: record.energetics,
      withSummary: !hasSummary,
    }));
    const failures = new Map<Prediction, MoleculeError>();
    (await this.pool.run("analyse", inputs, priority)).forEach((result, position) => {
      if (result instanceof Error) return void failures.set(heavy[position], result);
      heavy[position].system.adopt(result);
      if (result.summary) heavy[position].adoptSummary(result.summary);
    });
    return predictions.map((prediction) => failures.get(prediction) ?? prediction);
  }

  /** Starts one worker and rejects if it cannot predict. Nothing is stored. */
  async warmUp(): Promise<void> {
    const [result] = await this.pool.run("predict", [{ smiles: "NCC(=O)O" }]);
    if (result instanceof Error) throw new Error("A worker could not predict glycine.", { cause: result });
  }

  /** Stops the workers, which would otherwise keep the process alive. */
  close(): Promise<void> {
    return this.pool.close();
  }

  /** Also stores each structure that has one of `spellingKeys` under that key. */
  private async predictParents(
    tenantId: string,
    structures: readonly string[],
    priority?: Priority,
    spellingKeys?: ReadonlyMap<string, string>,
  ): Promise<(Prediction | MoleculeError)[]> {
    const byStructure = await this.identify(tenantId, [...new Set(structures)], priority);
    const known = [...byStructure.values()].filter(
      (result): result is Identified => !(result instanceof Error),
    );
    const keys = known.flatMap(({ identity }) => [identity.inchiKey, ...identity.sentInchiKeys]);
    const rows = await this.read(tenantId, keys);

    const stored = ({ inchiKey, smiles }: IdentifiedParent) =>
      rows.get(inchiKey)?.find((row) => row.smiles === smiles)?.payload;

    const payloads = new Map<string, string | MoleculeError>();
    const missing: ParentSource[] = [];
    for (const { identity, packed, payload: fresh } of known) {
      // An identity that was remembered has neither, and needed no trip.
      if (packed ?? fresh) this.novelty.note(tenantId, !stored(identity));
      const payload = stored(identity) ?? fresh;
      if (payload) payloads.set(identity.smiles, payload);
      else missing.push({ smiles: identity.smiles, packed });
    }
    for (const [smiles, payload] of await this.compute(tenantId, missing, priority))
      payloads.set(smiles, payload);

    const writes = [...byStructure].flatMap(([structure, result]): NewPrediction[] => {
      if (result instanceof Error) return [];
      const { inchiKey, smiles, sentInchiKeys } = result.identity;
      const [payload, key] = [payloads.get(smiles), spellingKeys?.get(structure)];
      const aliases = sentInchiKeys.filter((alias) => !rows.has(alias));
      const spellings = key ? [{ key, drawing: packDrawing(this.version, result.identity) }] : [];
      const isStored = stored(result.identity) && aliases.length + spellings.length === 0;
      return isStored || typeof payload !== "string"
        ? []
        : [{ inchiKey, smiles, payload, aliases, spellings }];
    });
    await this.cache?.write(tenantId, this.version, writes);

    return takingTurns(structures, (structure) => {
      const result = byStructure.get(structure)!;
      if (result instanceof Error) return result;
      const { smiles, callerAtoms, removed } = result.identity;
      const payload = payloads.get(smiles)!;
      return payload instanceof Error
        ? payload
        : new Prediction(fromPayload(payload), { structure, callerAtoms, removed });
    });
  }

  private async renew(tenantId: string, stale: readonly CachedPrediction[], priority?: Priority) {
    const renewed = await this.compute(tenantId, stale, priority);
    const writes = stale.flatMap(({ inchiKey, smiles }) => {
      const payload = renewed.get(smiles);
      return typeof payload === "string" ? [{ inchiKey, smiles: fromPayload(payload).smiles, payload }] : [];
    });
    await this.cache?.write(tenantId, this.version, writes);
    return renewed;
  }

  private async read(tenantId: string, keys: string[]): Promise<Map<string, CachedPrediction[]>> {
    return (await this.cache?.read(tenantId, this.version, [...new Set(keys)])) ?? new Map();
  }

  private async identify(tenantId: string, structures: string[], priority?: Priority) {
    const results = new Map<string, Identified | MoleculeError>();
    for (const structure of structures) {
      const identity = this.identities.get(`${tenantId} ${structure}`);
      if (identity) results.set(structure, { identity });
    }
    const unknown = structures.filter((structure) => !results.has(structure));
    (await this.pool.run(this.firstTask(tenantId, unknown), unknown, priority)).forEach(
      (result, position) => {
        results.set(unknown[position], result);
        if (result instanceof Error || priority === "bulk") return;
        this.identities.set(`${tenantId} ${unknown[position]}`, result.identity);
      },
    );
    return results;
  }

  private firstTask(tenantId: string, structures: readonly string[]) {
    if (!this.cache) return this.needsKeys ? "predictUncached" : "predictUnkeyed";
    return this.novelty.expectsNew(tenantId, structures) ? "identifyAndPredict" : "identify";
  }

  /** Payloads by parent SMILES. A parent that another call is computing is awaited, not computed again. */
  private async compute(
    tenantId: string,
    parents: readonly ParentSource[],
    priority?: Priority,
  ): Promise<Map<string, string | MoleculeError>> {
    const keyOf = (smiles: string) => `${tenantId} ${smiles}`;
    const distinct = [...new Map(parents.map(({ smiles, packed }) => [smiles, { smiles, packed }])).values()];
    const pending = new Map(distinct.map(({ smiles }) => [smiles, this.recent.get(keyOf(smiles))]));
    const fresh = distinct.filter(({ smiles }) => !pending.get(smiles));
    const batch = this.pool.run("predict", fresh, priority);
    fresh.forEach(({ smiles }, position) => {
      const result = batch.then((results) => results[position]);
      const forget = () => this.recent.delete(keyOf(smiles));
      result.then((payload) => payload instanceof Error && forget(), forget);
      pending.set(smiles, result);
      this.recent.set(keyOf(smiles), result);
    });
    try {
      return new Map(
        await Promise.all([...pending].map(async ([smiles, result]) => [smiles, await result!] as const)),
      );
    } catch (error) {
      // The call whose work this one was waiting for has left, and that work is forgotten by now.
      const wasAbandoned = error instanceof RequestError && error.code === "ABANDONED";
      if (!wasAbandoned || this.pool.client.hasLeft?.()) throw error;
      return this.compute(tenantId, parents, priority);
    }
  }
}

import type { CachedPrediction, NewPrediction } from "../store/index.js";
import type { Cache } from "./sliced-cache.js";

/** Far longer than a commit takes, so that as a rule a key answers on every server once its molecule has. */
const PATIENCE_MS = 100;
/** A larger write is waited for, which keeps its sender to the database's pace. */
const SMALL_WRITE = 32;
/** For each tenant. Past it, callers wait. */
const MOST_UNSTORED = 1000;

interface Write {
  readonly modelVersion: string;
  readonly predictions: readonly NewPrediction[];
}

/**
 * A cache whose small writes hold up their caller only briefly, as SQLite has one lock for all tenants and
 * commands. Until such a write is stored, reads find its predictions here.
 */
export class WriteBehind implements Cache {
  private readonly unstored = new Map<string, Map<Write, Promise<void>>>();

  constructor(
    private readonly cache: Cache,
    /** Told of a write that failed after its caller had gone on. */
    private readonly onLost: (error: unknown) => void,
  ) {}

  async read(tenantId: string, modelVersion: string, keys: readonly string[]) {
    // Before the read, which may miss a write that ends meanwhile.
    const writes = this.writesOf(tenantId).filter((write) => write.modelVersion === modelVersion);
    const found = await this.cache.read(tenantId, modelVersion, keys);
    if (writes.length === 0) return found;
    const asked = new Set(keys);
    for (const { inchiKey, smiles, payload, aliases = [] } of writes.flatMap((write) => write.predictions)) {
      for (const key of [inchiKey, ...aliases].filter((each) => asked.has(each))) {
        found.set(key, withParent(found.get(key), { inchiKey, smiles, payload, drawing: null }));
      }
    }
    return found;
  }

  async write(tenantId: string, modelVersion: string, predictions: readonly NewPrediction[]): Promise<void> {
    if (predictions.length === 0) return;
    const stored = this.cache.write(tenantId, modelVersion, predictions);
    const backlog = this.writesOf(tenantId).reduce((sum, write) => sum + write.predictions.length, 0);
    if (predictions.length > SMALL_WRITE || backlog >= MOST_UNSTORED) return stored;
    if (await endsWithin(PATIENCE_MS, stored)) return;

    const write = { modelVersion, predictions };
    const writes = this.unstored.get(tenantId) ?? new Map<Write, Promise<void>>();
    const ended = stored.catch(this.onLost).then(() => {
      writes.delete(write);
      if (writes.size === 0) this.unstored.delete(tenantId);
    });
    this.unstored.set(tenantId, writes.set(write, ended));
  }

  /** Resolves when the writes that nobody waits for have been stored or lost. */
  async flush(): Promise<void> {
    await Promise.all([...this.unstored.values()].flatMap((writes) => [...writes.values()]));
  }

  private writesOf(tenantId: string): Write[] {
    return [...(this.unstored.get(tenantId)?.keys() ?? [])];
  }
}

/** As the write will leave them: without another model's rows, and with the earliest parent first. */
function withParent(stored: CachedPrediction[] = [], parent: CachedPrediction): CachedPrediction[] {
  const current = stored.filter(({ payload }) => payload !== null);
  return current.some(({ smiles }) => smiles === parent.smiles) ? current : [...current, parent];
}

function endsWithin(ms: number, work: Promise<void>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, false);
    void work.then(() => resolve(true), reject).then(() => clearTimeout(timer));
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { ApiKeys } from "./api-keys.js";
import type { Database } from "./database.js";
import { Datasets } from "./datasets.js";
import { asStoreError, driverMessage, StoreError } from "./errors.js";
import { Jobs } from "./jobs.js";
import { Libraries } from "./libraries.js";
import { defaultDatabaseUrl, locateDatabase, type DatabaseLocation } from "./location.js";
import { migrate } from "./migrate.js";
import { cacheLimitFrom, PredictionCache } from "./prediction-cache.js";
import { Quotas } from "./quotas.js";
import { BUILT_IN_TENANTS } from "./tenant-ids.js";
import { Tenants } from "./tenants.js";

export { asStoreError, StoreError } from "./errors.js";
export { defaultDatabaseUrl } from "./location.js";
export { PredictionCache, type CachedPrediction, type NewPrediction } from "./prediction-cache.js";
export { LOCAL_TENANT, PUBLIC_TENANT } from "./tenant-ids.js";

export interface StoreOptions {
  /** Lets SQLite work on this thread, which starts sooner. For a command, which has nobody else to answer. */
  mayBlock?: boolean;
  /** The most molecules to keep for each tenant. By default PROTOMER_CACHE_MOLECULES. */
  cacheLimit?: number;
}

/** Under the time that health probes commonly allow. */
const PING_TIMEOUT_MS = 3000;

/** All stored data. Each feature has a file in prisma/model, a module in this folder and a field here. */
export class Store {
  readonly cache: PredictionCache;
  readonly jobs: Jobs;
  readonly tenants: Tenants;
  readonly keys: ApiKeys;
  readonly datasets: Datasets;
  readonly libraries: Libraries;
  readonly quotas: Quotas;

  constructor(
    private readonly database: Database,
    cacheLimit?: number,
  ) {
    this.quotas = new Quotas(database);
    this.cache = new PredictionCache(database, cacheLimit);
    this.jobs = new Jobs(database);
    this.tenants = new Tenants(database, this.cache, this.jobs);
    this.keys = new ApiKeys(database);
    this.datasets = new Datasets(database);
    this.libraries = new Libraries(database);
  }

  /** Rejects unless the database answers soon. */
  async ping(): Promise<void> {
    const answer = this.database.read`SELECT 1 FROM "Tenant" LIMIT 1`;
    if (await Promise.race([answer, sleep(PING_TIMEOUT_MS, false, { ref: false })])) return;
    throw new StoreError("DATABASE_UNAVAILABLE", "The database does not answer. Try again shortly.");
  }

  /** Gives the room of deleted predictions back to the disk. */
  compact(): Promise<void> {
    return this.database.compact();
  }

  async close(): Promise<void> {
    await this.jobs.close();
    await this.database.close();
  }
}

/** Opens `file:PATH` or `postgresql://…`, and creates or migrates its tables. */
export async function openStore(
  databaseUrl: string = defaultDatabaseUrl(),
  { mayBlock, cacheLimit = cacheLimitFrom(process.env) }: StoreOptions = {},
): Promise<Store> {
  const location = locateDatabase(databaseUrl);
  let database: Database | undefined;
  try {
    database = await connect(location, mayBlock);
    await migrate(database);
    const store = new Store(database, cacheLimit);
    for (const name of BUILT_IN_TENANTS) await store.tenants.ensure(name);
    return store;
  } catch (error) {
    await database?.close();
    const known = asStoreError(error);
    const cause =
      known?.code === "DATABASE_BUSY"
        ? "another process keeps it locked. If that is an older Protomer, stop it first."
        : driverMessage(error);
    const message =
      known?.code === "DATABASE_DAMAGED"
        ? known.forOperator
        : `Cannot open the database at ${location.description}: ${cause}`;
    throw new StoreError("DATABASE_UNUSABLE", message);
  }
}

/** Loads only the client and driver that are needed: each takes a tenth of a second. */
export async function connect(
  { provider, address, schema }: DatabaseLocation,
  mayBlock = false,
): Promise<Database> {
  return provider === "sqlite"
    ? (await import("./sqlite/index.js")).connectSqlite(address, mayBlock)
    : (await import("./postgresql/index.js")).connectPostgresql(address, schema);
}

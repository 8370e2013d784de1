import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import type { Database } from "./database.js";
import { type CachedPrediction, RecentRows } from "./recent-rows.js";
import { PUBLIC_TENANT } from "./tenant-ids.js";

export type { CachedPrediction };

export interface NewPrediction {
  inchiKey: string;
  smiles: string;
  payload: string;
  /** InChIKeys of the structures as they were sent. The parent's own key is ignored here. */
  aliases?: readonly string[];
  /** Digests of the texts that were sent, by which a repeat is found without parsing it. */
  spellings?: readonly { key: string; drawing: string }[];
}

export interface PruneFilter {
  tenantId?: string;
  storedBefore?: Date;
}

/** Molecules for each tenant. Drug-sized ones take about 1.4 KB each. */
const DEFAULT_CACHE_LIMIT = 500_000;
/** Without a bound on these, the endless spellings of one molecule could fill the disk. */
const ALIASES_PER_MOLECULE = 4;

/** Small, because SQLite shuts readers out while it commits. */
const PRUNE_BATCH = 250;
/** Lets another process that is polling for SQLite's write lock take it. */
const PRUNE_PAUSE_MS = 10;

export function cacheLimitFrom({ PROTOMER_CACHE_MOLECULES: text }: NodeJS.ProcessEnv): number {
  if (!text) return DEFAULT_CACHE_LIMIT;
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new Error(
    `PROTOMER_CACHE_MOLECULES must be a whole number from 1 to 999999999, but is ${JSON.stringify(text)}.`,
  );
}

interface Batchers {
  reads: DataLoader<string, CachedPrediction[]>;
  writes: DataLoader<readonly NewPrediction[], undefined>;
}

/** Predictions of parents, found by InChIKey. A tenant sees what it wrote and what the public tenant wrote. */
export class PredictionCache {
  private readonly batchers = new LRUCache<string, Batchers>({ max: 1000 });
  private readonly recent: RecentRows;

  constructor(
    private readonly database: Database,
    readonly limit = DEFAULT_CACHE_LIMIT,
  ) {
    this.recent = new RecentRows(database);
  }

  /**
   * The parents under each parent or alias key, beginning with the one that the key alone stands for.
   * A key that this tenant cannot see is not in the map.
   */
  async read(
    tenantId: string,
    modelVersion: string,
    keys: readonly string[],
  ): Promise<Map<string, CachedPrediction[]>> {
    const found = new Map<string, CachedPrediction[]>();
    if (keys.length === 0) return found;
    const recent = await this.recent.current();
    const unknown: string[] = [];
    for (const key of keys) {
      const parents = recent.get(nameOf(tenantId, modelVersion, key));
      if (parents) found.set(key, parents);
      else unknown.push(key);
    }
    if (unknown.length === 0) return found;
    const { reads } = this.batchersOf(tenantId, modelVersion);
    (await Promise.all(unknown.map((key) => reads.load(key)))).forEach((parents, position) => {
      const key = unknown[position];
      if (parents.length > 0) found.set(key, parents);
      if (RecentRows.isWorthKeeping(parents)) recent.set(nameOf(tenantId, modelVersion, key), parents);
    });
    return found;
  }

  /**
   * Stores predictions and their aliases for a tenant that exists. Writing one again adds only its new
   * aliases; what another model version stored under its key is replaced.
   */
  async write(tenantId: string, modelVersion: string, predictions: readonly NewPrediction[]): Promise<void> {
    if (predictions.length > 0) await this.batchersOf(tenantId, modelVersion).writes.load(predictions);
  }

  count(filter: PruneFilter = {}): Promise<number> {
    return this.database.prisma.prediction.count({
      where: { tenantId: filter.tenantId, storedAt: { lt: filter.storedBefore } },
    });
  }

  /** Forgets the matching molecules, keys included, and returns how many there were. */
  async prune({ tenantId, storedBefore }: PruneFilter): Promise<number> {
    let removed = 0;
    for (const { id } of await this.database.prisma.tenant.findMany({ where: { id: tenantId } })) {
      removed += await this.removeOldest(id, Infinity, storedBefore);
    }
    if (removed > 0) await this.recent.announcePruning();
    return removed;
  }

  /**
   * A query costs as much as twenty keys, so reads that arrive in one turn of the event loop share it.
   * A commit waits for the disk, so writes that arrive during one share the next.
   */
  private batchersOf(tenantId: string, modelVersion: string): Batchers {
    const name = `${tenantId} ${modelVersion}`;
    if (this.batchers.has(name)) return this.batchers.get(name)!;
    let writing: Promise<unknown> = Promise.resolve();
    const writeAll = async (lists: readonly (readonly NewPrediction[])[]) => {
      const written = this.insert(tenantId, modelVersion, lists.flat());
      writing = written.catch(() => {});
      await written;
      return lists.map(() => undefined);
    };
    const batchers: Batchers = {
      reads: new DataLoader((keys) => this.select(tenantId, modelVersion, keys), {
        cache: false,
        batchScheduleFn: setImmediate,
      }),
      writes: new DataLoader(writeAll, {
        cache: false,
        batchScheduleFn: (start) => void writing.then(start),
      }),
    };
    this.batchers.set(name, batchers);
    return batchers;
  }

  private async select(tenantId: string, modelVersion: string, keys: readonly string[]) {
    const found = new Map(keys.map((key) => [key, [] as CachedPrediction[]]));
    // PostgreSQL refuses text with a NUL or half a surrogate pair, and no stored key has either.
    const asked = [...found.keys()].filter((key) => /^[ -~]+$/.test(key)).map((key) => [key]);
    // First come a tenant's own rows, then a parent before an alias with the same key, then the earliest.
    // CROSS JOIN keeps SQLite from scanning a tenant's rows when its statistics say they are few.
    const rows = await this.database.read<CachedPrediction & { key: string; modelVersion: string }>`
      WITH asked AS NOT MATERIALIZED (SELECT value->>0 AS "key" FROM ${this.database.jsonRows(asked)})
      SELECT "key", p."inchiKey", "smiles", "modelVersion", "payload", "drawing", "storedAt",
        CASE WHEN p."tenantId" = ${tenantId} THEN 1 ELSE 3 END AS "rank"
      FROM asked CROSS JOIN "PredictionAlias" a CROSS JOIN "Prediction" p
      WHERE a."tenantId" IN (${tenantId}, ${PUBLIC_TENANT}) AND a."aliasKey" = "key"
        AND p."tenantId" IN (${tenantId}, ${PUBLIC_TENANT}) AND p."inchiKey" = a."inchiKey"
      UNION ALL
      SELECT "key", "inchiKey", "smiles", "modelVersion", "payload", NULL, "storedAt",
        CASE WHEN "tenantId" = ${tenantId} THEN 0 ELSE 2 END
      FROM asked CROSS JOIN "Prediction"
      WHERE "tenantId" IN (${tenantId}, ${PUBLIC_TENANT}) AND "inchiKey" = "key"
      ORDER BY "rank", "storedAt", "smiles"`;
    for (const { key, inchiKey, smiles, payload, drawing, modelVersion: madeBy } of rows) {
      const parents = found.get(key)!;
      if (parents.some((parent) => parent.smiles === smiles)) continue;
      parents.push({ inchiKey, smiles, payload: madeBy === modelVersion ? payload : null, drawing });
    }
    return keys.map((key) => found.get(key)!);
  }

  private async insert(tenantId: string, modelVersion: string, predictions: NewPrediction[]): Promise<void> {
    const { database } = this;
    const parents = distinct(
      predictions.map(({ inchiKey, smiles, payload }) => [inchiKey, digestOf(smiles), smiles, payload]),
      ([inchiKey, parentDigest]) => `${inchiKey} ${parentDigest}`,
    );
    const aliases = distinct(
      predictions.flatMap(({ inchiKey, aliases = [], spellings = [] }) => [
        ...aliases.filter((alias) => alias && alias !== inchiKey).map((alias) => [alias, inchiKey]),
        ...spellings.map(({ key, drawing }) => [key, inchiKey, drawing]),
      ]),
      ([aliasKey]) => aliasKey,
    );
    const { sql } = database;
    const statements = [
      sql`
        INSERT INTO "Prediction" ("tenantId", "modelVersion", "storedAt", "inchiKey", "parentDigest", "smiles", "payload")
        SELECT ${tenantId}, ${modelVersion}, ${new Date()}, value->>0, value->>1, value->>2, value->>3
        FROM ${database.jsonRows(parents)} WHERE true
        ON CONFLICT ("tenantId", "inchiKey", "parentDigest") DO UPDATE
        SET "modelVersion" = excluded."modelVersion", "storedAt" = excluded."storedAt", "payload" = excluded."payload"
        WHERE "Prediction"."modelVersion" <> excluded."modelVersion"`,
      // Another version may have written the same parent's SMILES in another way.
      sql`
        DELETE FROM "Prediction" WHERE "tenantId" = ${tenantId} AND "modelVersion" <> ${modelVersion}
          AND "inchiKey" IN (SELECT value->>0 FROM ${database.jsonRows(parents.map(([inchiKey]) => [inchiKey]))})`,
    ];
    if (aliases.length > 0) {
      statements.push(sql`
        INSERT INTO "PredictionAlias" ("tenantId", "aliasKey", "inchiKey", "drawing")
        SELECT ${tenantId}, value->>0, value->>1, value->>2
        FROM ${database.jsonRows(aliases)} WHERE true
        ON CONFLICT ("tenantId", "aliasKey") DO UPDATE
        SET "inchiKey" = excluded."inchiKey", "drawing" = excluded."drawing"
        WHERE "PredictionAlias"."inchiKey" <> excluded."inchiKey"
          OR "PredictionAlias"."drawing" <> excluded."drawing"`);
    }
    await database.write(statements);
    // Every tenant sees the public one's rows.
    const written = [...parents, ...aliases].map(([key]) => nameOf(tenantId, modelVersion, key));
    this.recent.forget(tenantId === PUBLIC_TENANT ? undefined : written);
    if (tenantId !== PUBLIC_TENANT) await this.keepToLimit(tenantId, predictions.length);
  }

  /**
   * Counting a full cache is slow, so it is done about 250 times while the limit is written once.
   * Chance decides when, because a command that writes one molecule remembers nothing of the last.
   */
  private async keepToLimit(tenantId: string, written: number): Promise<void> {
    if (Math.random() * this.limit > 250 * written) return;
    const aliases = await this.database.prisma.predictionAlias.count({ where: { tenantId } });
    const size = Math.max(await this.count({ tenantId }), Math.floor(aliases / ALIASES_PER_MOLECULE));
    // A cache that is far over its limit comes down in steps, so that no one request waits long.
    const step = Math.max(4 * written, Math.ceil(this.limit / 50));
    await this.removeOldest(tenantId, Math.min(size - this.limit, step));
  }

  private async removeOldest(tenantId: string, most: number, storedBefore?: Date): Promise<number> {
    const { database } = this;
    let removed = 0;
    while (removed < most) {
      const oldest = await database.prisma.prediction.findMany({
        select: { inchiKey: true, parentDigest: true },
        where: { tenantId, storedAt: { lt: storedBefore } },
        orderBy: { storedAt: "asc" },
        take: Math.min(PRUNE_BATCH, most - removed),
      });
      if (oldest.length === 0) break;
      if (removed > 0) await sleep(PRUNE_PAUSE_MS);
      const rows = database.jsonRows(oldest.map(({ inchiKey, parentDigest }) => [inchiKey, parentDigest]));
      await database.prisma.$transaction(async (transaction) => {
        await transaction.$executeRaw`
          DELETE FROM "Prediction" WHERE "tenantId" = ${tenantId}
            AND ("inchiKey", "parentDigest") IN (SELECT value->>0, value->>1 FROM ${rows})`;
        await transaction.$executeRaw`
          DELETE FROM "PredictionAlias" WHERE "tenantId" = ${tenantId}
            AND "inchiKey" IN (SELECT value->>0 FROM ${rows})
            AND NOT EXISTS (SELECT 1 FROM "Prediction" p
              WHERE p."tenantId" = ${tenantId} AND p."inchiKey" = "PredictionAlias"."inchiKey")`;
      });
      this.recent.forget();
      removed += oldest.length;
    }
    return removed;
  }
}

const nameOf = (tenantId: string, modelVersion: string, key: string) => `${tenantId} ${modelVersion} ${key}`;

const digestOf = (smiles: string) => createHash("sha256").update(smiles).digest().toString("base64url", 0, 9);

/**
 * The first row for each key, sorted by key. PostgreSQL refuses to upsert a row twice in a statement,
 * and two statements that lock the same rows in different orders would deadlock.
 */
function distinct(rows: string[][], keyOf: (row: string[]) => string): string[][] {
  const byKey = new Map(rows.toReversed().map((row) => [keyOf(row), row]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}

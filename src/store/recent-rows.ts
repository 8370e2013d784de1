import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Database } from "./database.js";
import { RecentAnswer } from "./recent-answer.js";

export interface CachedPrediction {
  /** The parent's key, also when an alias was asked for. */
  inchiKey: string;
  /** The parent, which is what tells predictions apart: InChI merges some tautomers and stereoisomers. */
  smiles: string;
  /** Null when another model version made it: predict `smiles` again and write the result. */
  payload: string | null;
  /** Null unless the key was a spelling's. */
  drawing: string | null;
}

/** In characters, which is some 10,000 drugs. The time bounds how long another process's writes go unseen. */
const KEPT = { maxSize: 10_000_000, ttl: 60_000 };
/** Begins the name of a flag that each pruning replaces. */
const PRUNED = "pruned ";

type Rows = LRUCache<string, CachedPrediction[]>;

const noRows = (): Rows =>
  new LRUCache({
    ...KEPT,
    sizeCalculation: (rows) => rows.reduce((sum, { payload }) => sum + payload!.length, 200),
  });

/** The rows that were found lately. A trip to the database is a third of the cost of a lookup. */
export class RecentRows {
  private rows = noRows();
  private lastPruning?: string;
  private readonly check = new RecentAnswer(() => this.notePruning());

  constructor(private readonly database: Database) {}

  /** What is read into these is lost if they are forgotten meanwhile, as it must be. */
  async current(): Promise<Rows> {
    await this.check.get();
    return this.rows;
  }

  /** A miss or a stale row is about to be written. A spelling is asked for once in a run. */
  static isWorthKeeping(rows: readonly CachedPrediction[]): boolean {
    return rows.length > 0 && rows.every(({ payload, drawing }) => payload !== null && drawing === null);
  }

  forget(names?: readonly string[]): void {
    if (names) for (const name of names) this.rows.delete(name);
    else this.rows = noRows();
  }

  /** Makes every process forget. */
  async announcePruning(): Promise<void> {
    const { sql } = this.database;
    await this.database.write([
      sql`DELETE FROM "Flag" WHERE "name" LIKE ${`${PRUNED}%`}`,
      sql`INSERT INTO "Flag" ("name") VALUES (${PRUNED + randomUUID()})`,
    ]);
  }

  private async notePruning(): Promise<void> {
    const flags = await this.database.read<{ name: string }>`
      SELECT "name" FROM "Flag" WHERE "name" LIKE ${`${PRUNED}%`} ORDER BY "name"`;
    const pruning = flags.map(({ name }) => name).join();
    if (pruning !== this.lastPruning) this.forget();
    this.lastPruning = pruning;
  }
}

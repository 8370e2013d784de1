import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Libsql from "libsql";
import { LRUCache } from "lru-cache";

export interface StatementResult {
  columns: string[];
  columnTypes: string[];
  rows: unknown[][];
  rowsAffected: number;
}

/** One connection to the file, on this thread or another. */
export interface Connection {
  query(sql: string, values: unknown[]): Promise<StatementResult>;
  /** For pragmas, and to begin or end a transaction. If it fails, no transaction is left open. */
  script(sql: string): Promise<void>;
  close(): Promise<void>;
}

const BUSY_TIMEOUT_MS = 15_000;

// Readers are shut out from the moment that a transaction outgrows cache_spill, which is 64 MB of pages.
const SETTINGS = `
  PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_spill = 16384`;

const isBusy = (error: unknown) => String((error as { code?: unknown }).code).startsWith("SQLITE_BUSY");

/** Blocks this thread while it works, or waits for a lock. */
export function connectHere(path: string): Connection {
  const prepared = new LRUCache<string, ReturnType<typeof prepare>>({ max: 200 });
  let opened: Promise<Libsql.Database> | undefined;

  async function close(): Promise<void> {
    const closing = opened;
    opened = undefined;
    prepared.clear();
    (await closing?.catch(() => undefined))?.close();
  }

  async function use<T>(work: (file: Libsql.Database) => T): Promise<T> {
    let file: Libsql.Database | undefined;
    try {
      return work((file = await (opened ??= open(path))));
    } catch (error) {
      // The driver leaves a statement that met a lock running, and the connection would then keep its next lock.
      if (!file || (isBusy(error) && !file.inTransaction)) await close();
      throw explained(error, path);
    }
  }

  return {
    query: (sql, values) =>
      use((file) => {
        if (!prepared.has(sql)) prepared.set(sql, prepare(file, sql));
        return prepared.get(sql)!(values.map((value) => (typeof value === "boolean" ? +value : value)));
      }),
    script: (sql) =>
      use((file) => {
        try {
          file.exec(sql);
        } catch (error) {
          if (file.inTransaction) file.exec("ROLLBACK");
          throw error;
        }
      }),
    close,
  };
}

function prepare(file: Libsql.Database, sql: string): (values: unknown[]) => StatementResult {
  const statement = file.prepare(sql);
  const described = statement.columns();
  const shape = {
    columns: described.map(({ name }) => name),
    columnTypes: described.map(({ type }) => type ?? ""),
  };
  if (described.length === 0)
    return (values) => ({ ...shape, rows: [], rowsAffected: statement.run(values).changes });
  statement.raw(true);
  return (values) => ({ ...shape, rows: statement.all(values) as unknown[][], rowsAffected: 0 });
}

/**
 * The file has a rollback journal. With a write-ahead log, the SQLite that libsql bundles can lose committed
 * writes when two processes share it, and no SQLite can share one over NFS. Version 0.2 used a log, and
 * leaving it takes the only connection to the file, so processes that start together close and try again.
 */
async function open(path: string): Promise<Libsql.Database> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    const file = new Libsql(path, { timeout: BUSY_TIMEOUT_MS });
    try {
      if (statSync(path).size === 0) file.exec("PRAGMA auto_vacuum = FULL");
      file.exec(SETTINGS);
      if (isProtomers(file)) file.exec("PRAGMA journal_mode = DELETE");
      return file;
    } catch (error) {
      file.close();
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(50 * Math.random());
    }
  }
}

/** Without a prepared statement, which would keep the file open after `close`. */
function isProtomers(file: Libsql.Database): boolean {
  try {
    file.exec(`SELECT 1 FROM "PredictionAlias" LIMIT 0`);
    return true;
  } catch (error) {
    if ((error as Error).message.startsWith("no such table")) return false;
    throw error;
  }
}

/** Prisma passes on only the message, so the code goes first in it. */
function explained(error: unknown, path: string): unknown {
  const { code, rawCode, message } = error as { code?: string; rawCode?: number; message: string };
  if (!code?.startsWith("SQLITE_")) return error;
  const said = /^SQLITE_(CORRUPT|NOTADB)/.test(code)
    ? `Cannot use the database at ${path}: it is damaged (${message}). Restore a backup, or move the file ` +
      "aside to start an empty one. The .recover command of sqlite3 can often rescue its measurements."
    : message;
  return Object.assign(new Error(`${code}: ${said}`), { code, rawCode });
}

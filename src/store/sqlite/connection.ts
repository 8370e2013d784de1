import { statSync } from "node:fs";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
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

// Readers are shut out from the moment that a transaction outgrows cache_spill. At 256 MB, no import does.
const SETTINGS = `
  PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_spill = 65536`;

/** The result codes that we tell apart. The driver gives only numbers. */
const CODES: Record<number, string | undefined> = {
  5: "SQLITE_BUSY",
  10: "SQLITE_IOERR",
  11: "SQLITE_CORRUPT",
  13: "SQLITE_FULL",
  26: "SQLITE_NOTADB",
};

function codeOf(error: unknown): string | undefined {
  const { errcode } = error as { errcode?: number };
  return errcode === undefined ? undefined : (CODES[errcode & 0xff] ?? "SQLITE_ERROR");
}

/** Blocks this thread while it works, or waits for a lock. */
export function connectHere(path: string): Connection {
  const prepared = new LRUCache<string, ReturnType<typeof prepare>>({ max: 200 });
  let opened: Promise<DatabaseSync> | undefined;

  async function close(): Promise<void> {
    const closing = opened;
    opened = undefined;
    prepared.clear();
    (await closing?.catch(() => undefined))?.close();
  }

  async function use<T>(work: (file: DatabaseSync) => T): Promise<T> {
    let file: DatabaseSync | undefined;
    try {
      return work((file = await (opened ??= open(path))));
    } catch (error) {
      // The next call tries to open it again.
      if (!file) await close();
      throw explained(error, path);
    }
  }

  return {
    query: (sql, values) =>
      use((file) => {
        if (!prepared.has(sql)) prepared.set(sql, prepare(file, sql));
        const bound = values.map((value) => (typeof value === "boolean" ? +value : value));
        return prepared.get(sql)!(bound as SQLInputValue[]);
      }),
    script: (sql) =>
      use((file) => {
        try {
          file.exec(sql);
        } catch (error) {
          if (file.isTransaction) file.exec("ROLLBACK");
          throw error;
        }
      }),
    close,
  };
}

function prepare(file: DatabaseSync, sql: string): (values: SQLInputValue[]) => StatementResult {
  const statement = file.prepare(sql);
  const described = statement.columns();
  const shape = {
    columns: described.map(({ name }) => name),
    columnTypes: described.map(({ type }) => type ?? ""),
  };
  if (described.length === 0)
    return (values) => ({ ...shape, rows: [], rowsAffected: Number(statement.run(...values).changes) });
  return (values) => ({
    ...shape,
    rows: statement.all(...values) as unknown as unknown[][],
    rowsAffected: 0,
  });
}

/**
 * The file has a rollback journal, because a write-ahead log cannot be shared over NFS. Version 0.2 used a log, and
 * leaving it takes the only connection to the file, so processes that start together close and try again.
 */
async function open(path: string): Promise<DatabaseSync> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    const file = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS, returnArrays: true });
    try {
      if (statSync(path).size === 0) file.exec("PRAGMA auto_vacuum = FULL");
      file.exec(SETTINGS);
      if (isProtomers(file)) file.exec("PRAGMA journal_mode = DELETE");
      return file;
    } catch (error) {
      file.close();
      if (codeOf(error) !== "SQLITE_BUSY" || Date.now() > deadline) throw error;
      await sleep(50 * Math.random());
    }
  }
}

function isProtomers(file: DatabaseSync): boolean {
  return file.prepare(`SELECT 1 FROM sqlite_master WHERE "name" = 'PredictionAlias'`).get() !== undefined;
}

/** Prisma passes on only the message, so the code goes first in it. */
function explained(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (!code) return error;
  const { errcode: rawCode, message } = error as { errcode: number; message: string };
  const said = /^SQLITE_(CORRUPT|NOTADB)/.test(code)
    ? `Cannot use the database at ${path}: it is damaged (${message}). Restore a backup, or move the file ` +
      "aside to start an empty one. The .recover command of sqlite3 can often rescue its measurements."
    : message;
  return Object.assign(new Error(`${code}: ${said}`), { code, rawCode });
}

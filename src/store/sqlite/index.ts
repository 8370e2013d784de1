import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { TRANSACTION_LIMITS } from "../client.js";
import type { Database } from "../database.js";
import { Prisma, PrismaClient } from "../generated/sqlite/client.js";
import { Adapter } from "./adapter.js";
import type { Connection } from "./connection.js";
import { sqliteQueue } from "./queue.js";

export async function connectSqlite(path: string, mayBlock: boolean): Promise<Database> {
  createPrivately(path);
  const { writer, reader } = await connections(path, mayBlock);
  const adapter = new Adapter(writer, reader);
  const prisma = new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS });
  const database: Database = {
    provider: "sqlite",
    prisma,
    jsonRows: (rows) => Prisma.sql`json_each(${JSON.stringify(rows)})`,
    async read<Row>(text: TemplateStringsArray, ...parts: unknown[]) {
      const { sql, values } = Prisma.sql(text, ...parts);
      const { columns, rows } = await adapter.read(sql, values);
      return rows.map(
        (row) => Object.fromEntries(columns.map((name, position) => [name, row[position]])) as Row,
      );
    },
    sql: Prisma.sql,
    write: (statements) => adapter.write(statements),
    async tables() {
      const rows = await database.read<{ name: string }>`
        SELECT "name" FROM sqlite_master WHERE "type" = 'table' AND "name" NOT GLOB 'sqlite_*'`;
      return rows.map(({ name }) => ({ name, isInScope: true, isVisible: true }));
    },
    async changeSchema(work) {
      // SQLite alters a table by copying and dropping it, and the drop must not cascade.
      await writer.script("PRAGMA foreign_keys = OFF");
      await prisma.$transaction(work);
      await writer.script("PRAGMA foreign_keys = ON");
    },
    openQueue: () => Promise.resolve(sqliteQueue(prisma)),
    async compact() {
      // A file shrinks at every commit, unless version 0.2 created it and it has not been rebuilt here.
      const [{ mode }] = await database.read<{
        mode: number;
      }>`SELECT auto_vacuum AS "mode" FROM pragma_auto_vacuum`;
      if (mode === 0) await writer.script("PRAGMA auto_vacuum = FULL; VACUUM");
    },
    async close() {
      await prisma.$disconnect();
      await Promise.all([writer.close(), reader.close()]);
    },
  };
  return database;
}

async function connections(
  path: string,
  mayBlock: boolean,
): Promise<Record<"writer" | "reader", Connection>> {
  if (mayBlock) {
    const only = (await import("./connection.js")).connectHere(path);
    return { writer: only, reader: only };
  }
  const { connectOnThreads } = await import("./threads.js");
  // Prisma makes one read at a time, so the second reader is always there for a lookup.
  return { writer: connectOnThreads(path, 1), reader: connectOnThreads(path, 2) };
}

/** The file holds unpublished structures. SQLite gives its journal the same mode. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Never opens an existing file: closing it would drop the locks that this process holds on it.
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

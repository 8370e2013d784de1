import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../package-path.js";
import type { Database, Provider, Table } from "./database.js";
import { StoreError } from "./errors.js";

interface Migration {
  name: string;
  checksum: string;
  sql: string;
}

/** Every version has this table, and no other application would. */
const OWN_TABLE = "PredictionAlias";

/**
 * Applies the migrations that the database lacks, all or none. Prisma's own runner needs a native
 * engine that it downloads, and on SQLite it fails when two processes start together.
 */
export async function migrate(database: Database): Promise<void> {
  const shipped = shippedMigrations(database.provider);
  const tables = await database.tables();
  if (!tables.some(({ name, isVisible }) => name === OWN_TABLE && isVisible))
    checkVacant(tables, database.provider);
  // The usual start takes no lock.
  else if ((await pendingMigrations(database.read.bind(database), shipped)).length === 0) return;
  await database.changeSchema(async (transaction) => {
    await transaction.$executeRaw`
      CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY, "checksum" TEXT NOT NULL)`;
    for (const { name, checksum, sql } of await pendingMigrations(
      (text) => transaction.$queryRaw(text),
      shipped,
    )) {
      for (const statement of sql.split(/;$/m)) {
        if (statement.trim()) await transaction.$executeRawUnsafe(statement);
      }
      await transaction.$executeRaw`INSERT INTO "_Migration" VALUES (${name}, ${checksum})`;
    }
  });
}

/** Many applications read DATABASE_URL, so the one that is set may be meant for another. */
function checkVacant(tables: Table[], provider: Provider): void {
  const foreign = tables.filter(({ isInScope }) => isInScope).map(({ name }) => name);
  if (foreign.length > 0) {
    throw new StoreError(
      "DATABASE_UNUSABLE",
      `it holds another application's tables, such as ${JSON.stringify(foreign[0])}, and was left as it is. Unset ` +
        `DATABASE_URL, or point it at an empty database${provider === "postgresql" ? " or a new ?schema=" : ""}.`,
    );
  }
  const has = (table: string) => tables.some(({ name }) => name === table);
  // Flag came with the release that began to honour ?schema=.
  if (has(OWN_TABLE) && !has("Flag")) {
    throw new StoreError(
      "DATABASE_UNUSABLE",
      "version 0.2 ignored ?schema=, and its data is in another schema. Remove ?schema= from DATABASE_URL to use it.",
    );
  }
}

function shippedMigrations(provider: Provider): Migration[] {
  const folder = packagePath(`prisma/${provider}/migrations`);
  return readdirSync(folder)
    .sort()
    .map((name) => {
      // A checkout on Windows may have changed the line ends.
      const sql = readFileSync(join(folder, name, "migration.sql"), "utf8").replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

async function pendingMigrations(
  read: (text: TemplateStringsArray) => Promise<Omit<Migration, "sql">[]>,
  shipped: Migration[],
): Promise<Migration[]> {
  const applied = await read`
    SELECT "name", "checksum" FROM "_Migration" ORDER BY "name"`;
  const foreign = applied.find(({ checksum }, index) => checksum !== shipped[index]?.checksum);
  if (foreign) {
    throw new StoreError(
      "DATABASE_UNUSABLE",
      `it was written by a newer or different version of Protomer (migration ${foreign.name}). ` +
        "Use that version, or set DATABASE_URL to another database.",
    );
  }
  return shipped.slice(applied.length);
}

import { PrismaPg } from "@prisma/adapter-pg";
import { TRANSACTION_LIMITS, type Client } from "../client.js";
import type { Database, Table } from "../database.js";
import { Prisma, PrismaClient } from "../generated/postgresql/client.js";
import { WatchedPool } from "./pool.js";

export function connectPostgresql(url: string, schema?: string): Database {
  const pool = new WatchedPool(url, schema);
  const adapter = new PrismaPg(pool, { schema });
  const prisma = new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS }) as unknown as Client;
  const database: Database = {
    provider: "postgresql",
    prisma,
    // Without the limit the planner expects 100 rows, and scans a whole table to find one key.
    jsonRows: (rows) => Prisma.sql`
      (SELECT value FROM jsonb_array_elements(${JSON.stringify(rows)}::jsonb) LIMIT ${rows.length}) AS sent`,
    read: (text, ...values) => prisma.$queryRaw(text, ...values),
    sql: Prisma.sql,
    write: (statements) =>
      prisma.$transaction(async (transaction) => {
        for (const statement of statements) await transaction.$executeRaw(statement);
      }),
    // Leaves out the tables of PostgreSQL itself and of its extensions.
    tables: () => prisma.$queryRaw<Table[]>`
      SELECT relname::text AS "name", nspname::text = COALESCE(${schema ?? null}::text, nspname::text) AS "isInScope",
        pg_table_is_visible(c.oid) AS "isVisible"
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'
        AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
      ORDER BY relname`,
    changeSchema: (work) =>
      pool.patiently(() =>
        prisma.$transaction(async (transaction) => {
          await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('protomer migrations'))`;
          // IF NOT EXISTS would take the right to create a schema even where there is one.
          const [{ isMissing }] = await transaction.$queryRaw<{ isMissing: boolean }[]>`
            SELECT current_schema() IS NULL AS "isMissing"`;
          if (schema && isMissing) await transaction.$executeRawUnsafe(`CREATE SCHEMA "${schema}"`);
          await work(transaction);
        }),
      ),
    async openQueue(refill) {
      // One for each installation in a database. The usual name, pgboss, may be another application's, or hold
      // the queue of version 0.2, which this pg-boss cannot migrate.
      const queueSchema = `${schema ?? "public"}_pgboss`;
      return (await import("./queue.js")).postgresqlQueue(database, pool, queueSchema, refill);
    },
    compact: () => pool.patiently(() => pool.query(`VACUUM "Prediction", "PredictionAlias"`)),
    async close() {
      await prisma.$disconnect();
      if (!pool.ending) await pool.end();
    },
  };
  return database;
}

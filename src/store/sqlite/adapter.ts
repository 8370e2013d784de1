// Prisma has no adapter for node:sqlite. This entry of the libSQL one loads no SQLite of its own.
import { PrismaLibSql } from "@prisma/adapter-libsql/web";
import type { Sql } from "../client.js";
import { driverMessage } from "../errors.js";
import type { Connection, StatementResult } from "./connection.js";

type LibSqlClient = ReturnType<PrismaLibSql["createClient"]>;
type Statement = { sql: string; args: unknown[] };

const AS_IT_IS = { scalarType: "unknown", arity: "scalar" } as const;

const isRead = (sql: string) => /^\s*SELECT\b/i.test(sql);

/**
 * Prisma's adapter, on our connections. The stock client would block this thread, give each transaction a
 * connection that it never closes, and begin it deferred, which fails at once if another process writes first.
 */
export class Adapter extends PrismaLibSql {
  private committing: Promise<unknown> = Promise.resolve();
  private connected?: ReturnType<PrismaLibSql["connect"]>;

  constructor(
    private readonly writer: Connection,
    private readonly reader: Connection,
  ) {
    super({ url: "" });
  }

  /** A commit shuts readers out. SQLite would have them poll, and miss the gaps between one commit and the next. */
  async read(sql: string, values: unknown[]): Promise<StatementResult> {
    await this.committing;
    return this.reader.query(sql, values);
  }

  /** One transaction, in its turn among Prisma's. */
  async write(statements: readonly Sql[]): Promise<void> {
    const transaction = await (await this.connect()).startTransaction();
    try {
      for (const { sql, values } of statements)
        await transaction.executeRaw({ sql, args: values, argTypes: values.map(() => AS_IT_IS) });
    } catch (error) {
      await transaction.rollback();
      throw Object.assign(error as Error, { message: driverMessage(error) });
    }
    await transaction.commit();
  }

  override connect(): ReturnType<PrismaLibSql["connect"]> {
    return (this.connected ??= this.connectOnce());
  }

  /** An adapter runs one statement or transaction at a time, so reads get a second one. */
  private async connectOnce(): ReturnType<PrismaLibSql["connect"]> {
    const writing = await super.connect();
    if (this.reader === this.writer) return writing;
    const reading = await super.connect();
    const write = writing.queryRaw.bind(writing);
    writing.queryRaw = (query) => (isRead(query.sql) ? reading.queryRaw(query) : write(query));
    return writing;
  }

  override createClient(): LibSqlClient {
    const client = {
      transaction: () => this.begin(),
      execute: (statement: Statement) =>
        isRead(statement.sql) ? this.read(statement.sql, statement.args) : this.writeAlone(statement),
      close() {},
    };
    return client as unknown as LibSqlClient;
  }

  private async begin() {
    const { writer } = this;
    await writer.script("BEGIN IMMEDIATE");
    return {
      execute: ({ sql, args }: Statement) => writer.query(sql, args),
      rollback: () => writer.script("ROLLBACK"),
      commit: () => {
        const committed = writer.script("COMMIT");
        this.committing = committed.catch(() => {});
        return committed;
      },
    };
  }

  private async writeAlone(statement: Statement): Promise<StatementResult> {
    const transaction = await this.begin();
    const result = await transaction.execute(statement).catch(async (error: unknown) => {
      // After some errors SQLite has rolled back by itself.
      await transaction.rollback().catch(() => {});
      throw error;
    });
    await transaction.commit();
    return result;
  }
}

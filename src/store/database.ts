import type { Client, Sql, Transaction } from "./client.js";
import type { JobQueue, Refill } from "./job-queue.js";

export type { Transaction };
export type Provider = "sqlite" | "postgresql";

export interface Table {
  name: string;
  /** False if it lies in a schema that the database's URL rules out. */
  isInScope: boolean;
  /** Whether its name alone finds it. */
  isVisible: boolean;
}

/** An open database: the Prisma client, and the few things that the two providers do differently. */
export interface Database {
  readonly provider: Provider;
  readonly prisma: Client;
  /**
   * A table for a raw query, whose columns are `value->>0`, `value->>1` and so on. The rows travel as
   * one JSON parameter, which is far cheaper than a parameter per cell and has no limit on their number.
   */
  jsonRows(rows: readonly (readonly unknown[])[]): Sql;
  /** As `$queryRaw`, for a query of text and numbers that is made so often that its overhead matters. */
  read<Row>(text: TemplateStringsArray, ...values: (string | Sql)[]): Promise<Row[]>;
  /** A statement for `write`. */
  readonly sql: (text: TemplateStringsArray, ...values: (string | Date | Sql)[]) => Sql;
  /** Runs them all or none. On SQLite this and `read` leave Prisma's query compiler unloaded, which a command notices. */
  write(statements: readonly Sql[]): Promise<void>;
  /** The tables of every application. */
  tables(): Promise<Table[]>;
  /** Runs `work` in a transaction, while no other process is changing the schema. */
  changeSchema(work: (transaction: Transaction) => Promise<void>): Promise<void>;
  openQueue(refill: Refill): Promise<JobQueue>;
  /** Gives the room of deleted predictions back to the disk. It may take minutes. */
  compact(): Promise<void>;
  close(): Promise<void>;
}

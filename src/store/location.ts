import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { StoreError } from "./errors.js";

export interface DatabaseLocation {
  provider: "sqlite" | "postgresql";
  /** The absolute path of the file, or the connection string. */
  address: string;
  /** For messages and logs: it has no password. */
  description: string;
  /** From `?schema=`, on PostgreSQL. */
  schema?: string;
}

/** `DATABASE_URL`, or else a SQLite file in the user's data folder. */
export function defaultDatabaseUrl(environment: NodeJS.ProcessEnv = process.env): string {
  return environment.DATABASE_URL || `file:${join(envPaths("protomer", { suffix: "" }).data, "protomer.db")}`;
}

export function locateDatabase(url: string): DatabaseLocation {
  if (/^file:./.test(url)) {
    const path = url.startsWith("file:///") ? fileURLToPath(url) : resolve(url.slice("file:".length));
    return { provider: "sqlite", address: path, description: path };
  }
  if (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url)) {
    const { host, pathname, searchParams } = new URL(url);
    const schema = searchParams.get("schema") || undefined;
    // The job queue's schema is named after it, within pg-boss's 50 characters.
    if (schema && !/^[a-z_]\w{0,42}$/i.test(schema)) {
      throw new StoreError(
        "DATABASE_UNUSABLE",
        "The schema in DATABASE_URL must be up to 43 letters, digits and underscores, and not start with a digit.",
      );
    }
    return { provider: "postgresql", address: url, description: `postgresql://${host}${pathname}`, schema };
  }
  throw new StoreError(
    "DATABASE_UNUSABLE",
    "DATABASE_URL must be file:PATH or postgresql://USER:PASSWORD@HOST:PORT/DATABASE.",
  );
}

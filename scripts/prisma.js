// Turns the one model in prisma/model into a client and a migration for each database, offline.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";

/** @typedef {"sqlite" | "postgresql"} Provider */

/** @type {Provider[]} */
export const PROVIDERS = ["sqlite", "postgresql"];

/** @type {ReturnType<typeof loadSchemaEngine> | undefined} */
let schemaEngine;

const root = join(import.meta.dirname, "..");

/** @param {Provider} provider */
export function schemaFiles(provider) {
  const model = readdirSync(join(root, "prisma/model")).sort();
  return [`${provider}/datasource.prisma`, ...model.map((name) => `model/${name}`)].map((path) => ({
    path,
    content: readFileSync(join(root, "prisma", path), "utf8"),
  }));
}

/** The whole model as one text, without the comments, which change no table. @param {Provider} provider */
export function currentModel(provider) {
  const lines = schemaFiles(provider).flatMap(({ content }) => content.split(/\r?\n/));
  return `${lines.filter((line) => !/^\s*(\/\/|$)/.test(line)).join("\n")}\n`;
}

/**
 * Each migration in order, with the model that it leads to and the hand-written steps that its SQL includes.
 * @param {Provider} provider
 */
export function migrations(provider) {
  const folder = join(root, "prisma", provider, "migrations");
  /** @type {(name: string, file: string) => string} */
  const read = (name, file) => {
    const path = join(folder, name, file);
    return existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : "";
  };
  return readdirSync(folder)
    .sort()
    .map((name) => ({
      name,
      sql: read(name, "migration.sql"),
      model: read(name, "model.txt"),
      before: read(name, "before.sql"),
      after: read(name, "after.sql"),
    }));
}

/** @param {Provider} provider */
export function generateClient(provider) {
  const staging = join(root, "node_modules/.cache/protomer", provider);
  rmSync(staging, { recursive: true, force: true });
  mkdirSync(staging, { recursive: true });
  for (const file of schemaFiles(provider)) writeFileSync(join(staging, basename(file.path)), file.content);
  execFileSync(process.execPath, ["node_modules/prisma/build/index.js", "generate", "--schema", staging], {
    cwd: root,
    stdio: "pipe",
    env: {
      ...process.env,
      // The CLI downloads its native engine unless it is shown one, although `generate` never runs it.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    },
  });
}

/**
 * The SQL that takes a database from one model, or from nothing, to another.
 * @param {Provider} provider
 * @param {string | undefined} before
 * @param {string} after
 */
export async function migrationSql(provider, before, after) {
  const { SchemaEngine } = await (schemaEngine ??= loadSchemaEngine());
  const path = "schema.prisma";
  const engine = await SchemaEngine.new({ datamodels: [[path, after]] }, () => {}, emptyAdapter(provider));
  const { stdout } = await engine.diff({
    from: before ? { tag: "schemaDatamodel", files: [{ path, content: before }] } : { tag: "empty" },
    to: { tag: "schemaDatamodel", files: [{ path, content: after }] },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  // Creating the schema takes a right that the role may lack, and its search path may name another.
  const sql = (stdout ?? "").replace(/^-- CreateSchema\n.*\n\n/, "");
  return `${sql.trimEnd()}\n`;
}

/**
 * The engine takes its SQL dialect from an adapter and insists on connecting, although comparing a
 * model with nothing needs no database. This one answers its only question, which it asks of PostgreSQL.
 * @param {Provider} provider
 */
function emptyAdapter(provider) {
  /** @type {{ provider: "sqlite" | "postgres", adapterName: string }} */
  const dialect = {
    provider: provider === "sqlite" ? "sqlite" : "postgres",
    adapterName: provider === "sqlite" ? "@prisma/adapter-libsql" : "@prisma/adapter-pg",
  };
  const { Boolean, Text, Int32 } = ColumnTypeEnum;
  const serverDescription = {
    columnNames: ["exists", "version", "numeric_version"],
    columnTypes: [Boolean, Text, Int32],
    rows: [[true, "PostgreSQL 15.0", 150000]],
  };
  const refuse = () => Promise.reject(new Error("Generating a migration must not write to a database."));
  const connect = () =>
    Promise.resolve({
      ...dialect,
      queryRaw: () => Promise.resolve(serverDescription),
      executeRaw: refuse,
      executeScript: refuse,
      startTransaction: refuse,
      dispose: () => Promise.resolve(),
    });
  return bindMigrationAwareSqlAdapterFactory({ ...dialect, connect, connectToShadowDb: refuse });
}

/** The package's own entry point imports a .wasm file, for which Node prints a warning that it is experimental. */
async function loadSchemaEngine() {
  const glue = await import("@prisma/schema-engine-wasm/schema_engine_bg");
  const wasm = readFileSync(join(root, "node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();
  return glue;
}

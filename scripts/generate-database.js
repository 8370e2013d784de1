// `npm run db:generate [-- NAME]`: writes the one unreleased migration anew from prisma/model, and begins it
// under NAME if there is none. Those in prisma/released.txt never change: stored databases hold their checksums.
// Steps that move data go by hand in before.sql and after.sql, in the migration's folder, and are kept.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { currentModel, migrations, migrationSql, PROVIDERS } from "./prisma.js";

const released = readFileSync(new URL("../prisma/released.txt", import.meta.url), "utf8").split(/\s+/);

for (const provider of PROVIDERS) {
  const all = migrations(provider);
  const settled = all.filter(({ name }) => released.includes(name));
  const draft = all.at(settled.length);
  const [from, to] = [settled.at(-1)?.model, currentModel(provider)];
  if (!draft && from === to) continue;
  const name = draft?.name ?? `${String(all.length + 1).padStart(4, "0")}_${process.argv[2] ?? "change"}`;
  const folder = new URL(`../prisma/${provider}/migrations/${name}/`, import.meta.url);
  const tables = await migrationSql(provider, from, to);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL("migration.sql", folder), `${draft?.before ?? ""}${tables}${draft?.after ?? ""}`);
  writeFileSync(new URL("model.txt", folder), to);
}

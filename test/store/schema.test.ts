import { currentModel, migrations, migrationSql, PROVIDERS, schemaFiles } from "../../scripts/prisma.js";

describe.each(PROVIDERS)("on %s", (provider) => {
  test("the migrations lead to the model (if not, run npm run db:generate)", async () => {
    let reached;
    for (const { sql, model, before, after } of migrations(provider)) {
      expect(sql).toBe(before + (await migrationSql(provider, reached, model)) + after);
      reached = model;
    }
    expect(reached).toBe(currentModel(provider));
  });

  test("a change to the model becomes a migration that keeps the tables", async () => {
    const model = currentModel(provider);
    const sql = await migrationSql(provider, model, model.replace("model Tenant {", "$&\n  note String?"));
    expect(sql).toMatch(/^-- AlterTable\nALTER TABLE "Tenant" ADD COLUMN\s+"note" TEXT;\n$/);
  });
});

/** Tables that hold nothing of any tenant's. */
const SHARED_TABLES: string[] = ["Flag"];

test("deleting a tenant cascades to every table", () => {
  const model = schemaFiles("sqlite")
    .map(({ content }) => content)
    .join("\n");
  const tables = [...model.matchAll(/^model (\w+) \{(.*?)^\}/gms)].map(([, name, body]) => ({
    name,
    // An optional relation would leave the rows in which it is null.
    owners: [...body.matchAll(/^\s+\w+\s+(\w+)\s+@relation\(.*onDelete: Cascade/gm)].map((match) => match[1]),
  }));
  const erased = new Set(["Tenant"]);
  for (const owner of erased) {
    for (const { name, owners } of tables) if (owners.includes(owner)) erased.add(name);
  }
  expect(erased).toContain("PredictionAlias");
  expect(tables.map(({ name }) => name).filter((name) => !erased.has(name))).toEqual(SHARED_TABLES);
});

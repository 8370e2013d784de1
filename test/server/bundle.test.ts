import { readFileSync } from "node:fs";
import { buildClientSchema, getIntrospectionQuery, printSchema } from "graphql";
import { Sandbox } from "../../bench/support/sandbox.js";
import { packagePath } from "../../src/package-path.js";

// The bundler renames classes, and a GraphQL type that is given no name takes that of its class.
test("the built command serves schema.graphql", async () => {
  const served = await Sandbox.use("sqlite", async (sandbox) =>
    (await sandbox.serve()).client.query(getIntrospectionQuery({ specifiedByUrl: true })),
  );
  expect(`${printSchema(buildClientSchema(served))}\n`).toBe(
    readFileSync(packagePath("schema.graphql"), "utf8"),
  );
}, 120_000);

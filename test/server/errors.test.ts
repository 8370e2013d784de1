import * as fc from "fast-check";
import { isPostgresInstalled, startPostgres } from "../../scripts/postgres-server.js";
import { connect, openStore, Store } from "../../src/store/index.js";
import { locateDatabase } from "../../src/store/location.js";
import { cleanUpLater, storeAt, temporaryDatabase } from "../support/databases.js";
import { toyApp } from "./toy-app.js";

const STORE = 'mutation { store(structure: "CCO") }';

test("an internal error is masked, logged with an id, and costs only its field, compiled or not", async () => {
  const toy = await toyApp();
  for (let run = 0; run < 2; run++) {
    const { data, errors, errorId } = await toy.ask('{ tenant crash(structure: "C") }');
    expect(data).toEqual({ tenant: "local", crash: null });
    expect(errors).toEqual([
      {
        message: `Internal error. The server's log has it as ${errorId}.`,
        locations: [{ line: 1, column: 10 }],
        path: ["crash"],
        extensions: { code: "INTERNAL_SERVER_ERROR", errorId },
      },
    ]);
    const { err } = JSON.parse(toy.log.find((line) => line.includes(errorId)));
    expect([err.type, err.frames[0]]).toEqual(["TypeError", expect.stringContaining("toy-app")]);
  }
});

test("an error that is meant for the caller keeps its code and message, compiled or not", async () => {
  const toy = await toyApp();
  for (let run = 0; run < 2; run++) {
    expect(await toy.ask("{ invalid }")).toMatchObject({
      errors: [{ message: "Not a molecule.", path: ["invalid"], extensions: { code: "INVALID_STRUCTURE" } }],
    });
  }
});

test("the log holds no structure and no key, even at its most detailed", async () => {
  const toy = await toyApp();
  const { id, key, headers } = await toy.keyFor("acme");
  const query = 'query SECRET { crash(structure: "SECRET") }';
  await toy.ask(query, headers);
  await toy.ask("{ SECRET", headers);
  await toy.post('{"query": SECRET', headers);
  await toy.ask(query, { authorization: "Bearer SECRET" });
  await toy.send("/graphql", { query, headers });
  await toy.send("/SECRET?SECRET");
  await toy.send("/%zzSECRET");
  expect(toy.log.filter((line) => line.includes(id))).toHaveLength(4);
  expect(toy.log.filter((line) => line.includes("SECRET") || line.includes(key))).toEqual([]);
});

test("no malformed request is an internal error", async () => {
  const toy = await toyApp();
  const valid =
    "query A($s: [String!]!, $n: Int = 1, $b: Boolean = true) { molecules(structures: $s) @include(if: $b) { ...f } state(fanOut: 1) { charge } x: state(fanOut: $n) { charge } } fragment f on State { charge }";
  const spliced = fc
    .tuple(fc.nat(valid.length), fc.nat(3), fc.string({ maxLength: 2 }))
    .map(([at, cut, text]) => valid.slice(0, at) + text + valid.slice(at + cut));
  const anything = fc.jsonValue({ maxDepth: 2 });
  const body = fc.record(
    {
      query: fc.oneof(fc.constantFrom(valid, "subscription { tenant }", "{ tenant }"), spliced, anything),
      operationName: fc.oneof(fc.constantFrom("A", "B", "", null), anything),
      variables: fc.oneof(
        {
          weight: 4,
          arbitrary: fc.record(
            { s: fc.oneof(fc.constant(["C"]), anything), n: anything, b: anything },
            { requiredKeys: ["s"] },
          ),
        },
        anything,
      ),
      extensions: fc.option(
        fc.record({
          persistedQuery: fc.oneof(fc.record({ version: fc.constant(1), sha256Hash: anything }), anything),
        }),
        { freq: 2, nil: undefined },
      ),
    },
    { requiredKeys: ["query"] },
  );
  await fc.assert(
    fc.property(fc.oneof({ weight: 9, arbitrary: body }, anything), async (payload) => {
      const { status, code } = await toy.post(JSON.stringify(payload));
      expect(status).toBeLessThan(500);
      expect(code).not.toBe("INTERNAL_SERVER_ERROR");
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("a full SQLite disk gives a clear error, and writes resume when there is room", async () => {
  const url = await temporaryDatabase();
  await (await openStore(url)).close();
  const database = await connect(locateDatabase(url));
  cleanUpLater(() => database.close());
  const toy = await toyApp({}, new Store(database));
  const large = `mutation { store(structure: "${"C".repeat(50_000)}") }`;
  await database.prisma.$queryRaw`PRAGMA max_page_count = 1`;
  expect(await toy.ask(large)).toMatchObject({
    status: 503,
    code: "STORAGE_FULL",
    headers: { "retry-after": "5" },
  });
  await expect(toy.store.keys.create("local", "x".repeat(50_000))).rejects.toThrow("SQLITE_FULL");
  await database.prisma.$queryRaw`PRAGMA max_page_count = 100000`;
  expect((await toy.ask(large)).data).toEqual({ store: true });
  await toy.keyFor("acme");
  expect(await toy.store.keys.list()).toHaveLength(1);
});

const withPostgres = process.env.CI || isPostgresInstalled() ? test : test.skip;

withPostgres("a PostgreSQL restart gives clear errors, and the server recovers by itself", async () => {
  const postgres = await startPostgres();
  cleanUpLater(() => postgres.remove());
  const toy = await toyApp({}, await storeAt(postgres.url));
  const { headers } = await toy.keyFor("acme");
  const statusOf = async (url) => (await toy.send(url)).statusCode;

  postgres.stop();
  const unavailable = { status: 503, code: "DATABASE_UNAVAILABLE", headers: { "retry-after": "5" } };
  expect(await toy.ask(STORE)).toMatchObject(unavailable);
  expect(await toy.ask(STORE, headers)).toMatchObject(unavailable);
  expect([await statusOf("/healthz"), await statusOf("/livez")]).toEqual([503, 200]);
  await expect(openStore(postgres.url)).rejects.toThrow(
    /^Cannot open the database at postgresql:\/\/127\.0\.0\.1:\d+\/postgres: /,
  );

  postgres.start();
  expect((await toy.ask(STORE, headers)).data).toEqual({ store: true });
  expect(await statusOf("/healthz")).toBe(200);
});

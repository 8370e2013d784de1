// release-0.2 holds a database that version 0.2.0 wrote, on each provider, and the answers that it gave from it.
// The files are never made again: whatever changes later must go on opening them.
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import pg from "pg";
import { packagePath } from "../../src/package-path.js";
import { openStore } from "../../src/store/index.js";
import { ended, jobFields } from "../jobs/support.js";
import { protomer, runProgram } from "../support/command.js";
import { describeOnEachDatabase, type Provider, temporaryDatabase } from "../support/databases.js";
import { clientOf, temporaryServer } from "../support/server.js";

const fixture = (name: string) => readFileSync(packagePath(`test/store/release-0.2/${name}`));

/** The dates are moved to today, or the jobs would have expired. */
async function oldDatabase(provider: Provider, change = ""): Promise<string> {
  const url = await temporaryDatabase(provider);
  const makeRecent = `UPDATE "Job" SET "createdAt" = '${new Date().toISOString().replace("Z", "+00:00")}'; ${change}`;
  if (provider === "sqlite") {
    const path = url.slice("file:".length);
    writeFileSync(path, gunzipSync(fixture("sqlite.db.gz")));
    // That version left its last commits in the write-ahead log, as this does.
    const program = `new (require("node:sqlite").DatabaseSync)(process.argv[1]).exec(process.argv[2]); process.kill(process.pid, 9)`;
    await runProgram(process.execPath, ["-e", program, path, makeRecent]);
    expect(statSync(`${path}-wal`).size).toBeGreaterThan(0);
  } else {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(
      `${gunzipSync(fixture("postgresql.sql.gz"))}; SET search_path TO public; ${makeRecent}`,
    );
    await client.end();
  }
  return url;
}

describeOnEachDatabase("a database of version 0.2", (provider) => {
  const old = JSON.parse(fixture(`${provider}.json`).toString());
  let server;
  let ask;
  beforeAll(async () => {
    const DATABASE_URL = await oldDatabase(provider);
    server = await temporaryServer(provider, { DATABASE_URL, PROTOMER_REQUIRE_KEYS: "" });
    ask = clientOf(server.url, old.key);
  });

  test("keeps its keys, and now requires them", async () => {
    const clients = [ask, clientOf(server.url, old.revokedKey), clientOf(server.url)];
    const answers = await Promise.all(clients.map((client) => client("{ jobCount }")));
    expect(answers).toMatchObject([{ data: { jobCount: 2 } }, { status: 401 }, { status: 401 }]);
  });

  test("gives the libraries and the finished job that it gave", async () => {
    expect(await ask(old.query)).toEqual({ status: 200, data: old.data });
    const rowsOf = (text: string) => parse(text, { columns: true });
    expect(rowsOf(await (await ask.send(`/jobs/${old.completedJob}/results`)).text())).toMatchObject(
      rowsOf(old.csv),
    );
    for (const format of ["sdf", "jsonl"]) {
      const text = await (await ask.send(`/jobs/${old.completedJob}/results?format=${format}`)).text();
      expect(text).toContain("BHHGXPLMPWCGHP-UHFFFAOYSA-N");
    }
  });

  test("answers the InChIKeys of a salt that was sent and of a public molecule, and keeps its data set", async () => {
    const keys = '["VMHLLURERBWHNL-UHFFFAOYSA-M", "ISWSIDIOOBJBQZ-UHFFFAOYSA-N"]';
    for (const time of ["renewed", "stored"]) {
      expect([time, await ask(`{ found: moleculesByInchiKey(inchiKeys: ${keys}) { smiles } }`)]).toEqual([
        time,
        { status: 200, data: { found: [{ smiles: "CC(=O)O" }, { smiles: "Oc1ccccc1" }] } },
      ]);
    }
    expect(await server.store.datasets.list()).toMatchObject([
      { name: "sampl6", credit: "A stand-in", size: 1 },
    ]);
  });

  test("finishes its half-done job with this model alone, and with its library", async () => {
    expect(await ended(ask, old.halfDoneJob)).toMatchObject({ status: "COMPLETED", done: 130, failed: 1 });
    const { results } = await jobFields(
      ask,
      old.halfDoneJob,
      "results(limit: 130) { molecule { macroPKas { value } } }",
    );
    expect(results[0].molecule.macroPKas[0].value).toBeCloseTo(9.5, 1);
    // The same structure, in the chunk that was finished and in the one that was not.
    expect(results[3]).toEqual(results[129]);
    const { library } = await jobFields(ask, old.halfDoneJob, "library");
    expect(library).toBe("amines");
  });

  test("has measurement ids that differ across libraries, and gives a new measurement another", async () => {
    await ask(
      'mutation { addMeasurements(library: "phenols", measurements: [{ structure: "Oc1ccccc1C", pKa: 10.3 }]) { size } }',
    );
    const { data } = await ask("{ libraries { measurements { id } } }");
    expect(new Set(data.libraries.flatMap(({ measurements }) => measurements.map(({ id }) => id))).size).toBe(
      5,
    );
  });

  test("runs a job that had not begun beside one that had, with two servers starting together", async () => {
    const waiting = randomUUID();
    const DATABASE_URL = await oldDatabase(
      provider,
      `INSERT INTO "Job" SELECT '${waiting}', "tenantId", 'waiting', "settings", 2, "createdAt", NULL, NULL
        FROM "Job" WHERE "id" = '${old.halfDoneJob}';
      INSERT INTO "JobChunk" SELECT '${waiting}', 0, "size", 0, NULL, "content" FROM "JobChunk" WHERE "finishedAt" IS NULL`,
    );
    const [{ url }] = await Promise.all(
      [1, 2].map(() => temporaryServer(provider, { DATABASE_URL, PROTOMER_REQUIRE_KEYS: "" })),
    );
    const jobs = await Promise.all([waiting, old.halfDoneJob].map((id) => ended(clientOf(url, old.key), id)));
    expect(jobs).toMatchObject([
      { status: "COMPLETED", done: 2, failed: 0 },
      { status: "COMPLETED", done: 130, failed: 1 },
    ]);
  });

  if (provider === "postgresql") {
    test("is not passed over by a ?schema= that it ignored", async () => {
      await expect(openStore(`${await oldDatabase(provider)}?schema=pka`)).rejects.toThrow("Remove ?schema=");
    });
  }
});

test("several commands together take a SQLite file of version 0.2 out of its log, and pruning shrinks it", async () => {
  const url = await oldDatabase("sqlite");
  const path = url.slice("file:".length);
  const runs = await Promise.all([1, 2, 3].map(() => protomer(url, ["keys", "list"])));
  expect(runs).toMatchObject(Array(3).fill({ status: 0, stdout: expect.stringContaining("registration") }));
  expect(readdirSync(dirname(path))).toEqual(["test.db"]);
  // The header's two format bytes: 1 is a rollback journal, 2 a log.
  expect([...readFileSync(path).subarray(18, 20)]).toEqual([1, 1]);

  const store = await openStore(url, { mayBlock: true });
  await store.cache.write("local", "v1", [{ inchiKey: "K", smiles: "C", payload: "x".repeat(2_000_000) }]);
  await store.close();
  await protomer(url, ["cache", "prune", "--all"]);
  expect(statSync(path).size).toBeLessThan(500_000);
});

import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { readXlsx, writeXlsx } from "hucre/xlsx";
import { smallAcid } from "../../bench/support/molecules.js";
import { JOB_LIMITS } from "../../src/jobs/submit.js";
import { protomer } from "../support/command.js";
import { describeOnEachDatabase, temporaryFolder } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";
import { ended, jobFields, submit } from "./support.js";

const TABLE = 'ID;Smiles;note\nA1;CC(=O)[O-].[Na+];=1+1\nA2;C1CC;"two\nlines"\n\nA3;NCCc1ccccc1;\n';
const acids = (count, from = 0) => Array.from({ length: count }, (_, n) => smallAcid(from + n));

describeOnEachDatabase("jobs", (provider) => {
  let ask;
  let server;
  beforeAll(async () => {
    server = await temporaryServer(provider);
    ask = server.ask;
  });

  test("a list gives the interactive answer for each structure, and a bad one fails alone", async () => {
    const structures = ["NCC(=O)O", "C1CC", "", "\0", "c1ccncc1.Cl"];
    const id = await submit(ask, structures);
    expect(await ended(ask, id)).toEqual({ status: "COMPLETED", total: 5, done: 5, failed: 3, error: null });
    const fields =
      "error { code message } molecule { inchiKey removed { name } macroPKas { value kind fromCharge } }";
    const { data } = await ask(
      `query ($structures: [String!]!) { molecules(structures: $structures) { ${fields} } }`,
      {
        structures,
      },
    );
    expect((await jobFields(ask, id, `results { ${fields} }`)).results).toEqual(data.molecules);
  });

  test("any page holds just its own records, in order", async () => {
    const structures = acids(300);
    const id = await submit(ask, structures);
    await ended(ask, id);
    const all = structures.map((structure, index) => ({ index, structure }));
    const page = fc.property(fc.nat(320), fc.integer({ min: 1, max: 320 }), async (offset, limit) => {
      const { results } = await jobFields(
        ask,
        id,
        `results(offset: ${offset}, limit: ${limit}) { index structure }`,
      );
      expect(results).toEqual(all.slice(offset, offset + limit));
    });
    await fc.assert(page, {
      seed: 1,
      numRuns: 30,
      examples: [
        [127, 2],
        [128, 128],
        [300, 1],
      ],
    });
  });

  test("a sheet of a workbook goes in, and a workbook comes out", async () => {
    const sheet = (name, smiles) => ({
      name,
      rows: [
        ["lot", "SMILES"],
        [name, smiles],
      ],
    });
    const workbook = await writeXlsx({ sheets: [sheet("Acids", "CC(=O)O"), sheet("Bases", "CCN")] });
    expect((await ask.send("/jobs", workbook)).status).toBe(400);
    const { id } = await (await ask.send("/jobs?sheet=Bases&nameColumn=lot", workbook)).json();
    await ended(ask, id);
    expect((await jobFields(ask, id, "results { name }")).results).toEqual([{ name: "Bases" }]);
    const download = await ask.send(`/jobs/${id}/results?format=xlsx`);
    const [{ rows }] = (await readXlsx(new Uint8Array(await download.arrayBuffer()))).sheets;
    expect(rows[1].slice(0, 3)).toEqual(["Bases", "CCN", expect.any(Number)]);
  });

  test("a gzipped table downloads as the command line would have written it", async () => {
    const response = await ask.send("/jobs?name=plate.csv.gz&pH=2", gzipSync(TABLE));
    const { id, ...job } = await response.json();
    expect([response.status, job]).toMatchObject([202, { name: "plate.csv.gz", total: 3 }]);
    await ended(ask, id);
    const file = `${temporaryFolder()}/plate.csv`;
    writeFileSync(file, TABLE);
    for (const format of provider === "sqlite" ? ["csv", "sdf", "jsonl"] : ["tsv"]) {
      const { stdout } = await protomer(server.databaseUrl, [
        "predict",
        file,
        "--ph",
        "2",
        "--format",
        format,
      ]);
      expect(stdout).toContain("QTBSBXVTEAMEQO-UHFFFAOYSA-N");
      expect(await (await ask.send(`/jobs/${id}/results?format=${format}`)).text()).toBe(stdout);
    }
  });

  test.each([
    ["", "", 400, "has no structures"],
    ["", "a,b\n1,2\n".repeat(500_000), 400, "No header row names a structure column"],
    ["", `${"a,".repeat(3000)}b\n`.repeat(3), 400, "No header row names a structure column"],
    ["", gzipSync("CCO\n".repeat(5000)).subarray(0, -12), 400, "unexpected end of file"],
    ["", new FormData(), 415, "--data-binary"],
    ["?ph=2", "CCO", 400, 'Unrecognized key: "ph"'],
    ["?pH=", "CCO", 400, "pH"],
    ["?pH=40", "CCO", 400, "pH must be from -2 to 16"],
    ["?name=%00", "CCO", 400, "no control characters"],
    ["?encoding=klingon", "CCO", 400, "klingon"],
    ["?library=absent", "CCO", 404, 'no library called "absent"'],
  ])(
    "refuses a bad upload, names the cause and keeps nothing (case %#)",
    async (search, body, status, cause) => {
      const careless = await server.clientFor("careless");
      const response = await careless.send(`/jobs${search}`, body);
      expect([response.status, await response.json()]).toMatchObject([
        status,
        { errors: [{ message: expect.stringContaining(cause) }] },
      ]);
      expect(await server.store.jobs.countUnfinished(await server.store.tenants.idOf("careless"))).toBe(0);
    },
  );

  test("a small job overtakes a large one, which can be cancelled and then deleted", async () => {
    const large = await submit(ask, acids(5000, 1000));
    await ended(ask, await submit(ask, ["CCN"]));
    expect((await ask.send(`/jobs/${large}/results`)).status).toBe(409);

    const { data } = await ask(`mutation { cancelJob(id: "${large}") { status done } }`);
    expect(data.cancelJob.status).toBe("CANCELLED");
    await ended(ask, await submit(ask, acids(130, 500)));
    expect(await jobFields(ask, large, "status done")).toEqual(data.cancelJob);
    const download = await ask.send(`/jobs/${large}/results?format=jsonl`);
    expect(download.headers.get("content-disposition")).toContain("-partial.jsonl");
    expect((await download.text()).split("\n")).toHaveLength(data.cancelJob.done + 1);

    expect((await ask(`mutation { deleteJob(id: "${large}") }`)).data).toEqual({ deleteJob: true });
    expect(await jobFields(ask, large)).toBeNull();
    expect((await ask.send(`/jobs/${large}`)).status).toBe(404);
  });

  test("a job uses its library as it was, though it is edited and then deleted", async () => {
    const measure = (structure, pKa) =>
      ask(
        `mutation { addMeasurements(library: "edited", measurements: [{ structure: "${structure}", pKa: ${pKa} }]) { size } }`,
      );
    await measure("CCCC(=O)O", 4.2);
    // The job is unfinished, and none of its chunks can be read, until the library has gone.
    const { jobs } = server.store;
    let resolve;
    const isEdited = new Promise((done) => (resolve = done));
    const workOf = jobs.workOf.bind(jobs);
    jobs.workOf = (key) => isEdited.then(() => workOf(key));
    const id = await submit(ask, ["CCCC(=O)O", "CCCCN"], "edited");
    expect((await measure("CCCCN", 9.4)).errors).toBeUndefined();
    expect((await ask('mutation { deleteLibrary(name: "edited") { size } }')).errors).toBeUndefined();
    delete jobs.workOf;
    resolve();

    expect(await ended(ask, id)).toMatchObject({ status: "COMPLETED", failed: 0 });
    const { results } = await jobFields(ask, id, "results { molecule { macroPKas { value } } }");
    expect(results[0].molecule.macroPKas[0].value).toBeCloseTo(4.2, 1);
    expect(results[1].molecule.macroPKas[0].value).toBeGreaterThan(10);

    // Half is ionised at the measured pKa, and a fifth at the network's.
    await jobs.removeExpired();
    const forms = await ask.send(`/jobs/${id}/forms?format=jsonl&pH=4.2`);
    const [acid] = (await forms.text()).split("\n", 1).map((line) => JSON.parse(line));
    expect(acid.forms[0].fraction).toBeCloseTo(0.5, 1);
    await jobs.remove(id);
    expect((await jobs.libraryPages(id).next()).done).toBe(true);
  });

  test("a wide table's names are stored once, and a quota refuses new data until room is made", async () => {
    const partner = await server.clientFor("wide");
    const storage = async () => (await partner("{ storage { usedBytes quotaBytes } }")).data.storage;
    const names = Array.from({ length: 200 }, (_, n) => `a long name for the column number ${n}`);
    const table = (rows) => `smiles,${names}\n${`CCO${",1".repeat(200)}\n`.repeat(rows)}`;
    const { id } = await (await partner.send("/jobs", table(300))).json();
    await ended(partner, id);
    const { usedBytes, quotaBytes } = await storage();
    expect([usedBytes > 300 * 800, usedBytes < 300 * 2000, quotaBytes]).toEqual([true, true, 5e9]);
    expect(await (await partner.send(`/jobs/${id}/results`)).text()).toContain(`smiles,${names},`);

    const measure =
      'mutation { addMeasurements(library: "ours", measurements: [{ structure: "CN", pKa: 10.6 }]) { size } }';
    expect((await partner(measure)).errors).toBeUndefined();
    expect((await storage()).usedBytes).toBeGreaterThan(usedBytes);

    await server.store.quotas.set(await server.store.tenants.idOf("wide"), 1);
    const refused = await (await partner.send("/jobs", table(400))).json();
    expect(refused.errors).toMatchObject([
      { message: expect.stringContaining("quota of 1 MB"), extensions: { code: "QUOTA_EXCEEDED" } },
    ]);
    await partner(`mutation { deleteJob(id: "${id}") }`);
    expect((await partner.send("/jobs", table(400))).status).toBe(202);

    await server.store.quotas.set(await server.store.tenants.idOf("wide"), 0);
    expect((await partner(measure.replace("CN", "CCN"))).errors[0].extensions.code).toBe("QUOTA_EXCEEDED");
    expect((await partner("{ libraries { size } jobCount }")).data).toEqual({
      libraries: [{ size: 1 }],
      jobCount: 1,
    });
  });

  test("a library corrects a job's values", async () => {
    const measurements = '[{ structure: "CCCN", pKa: 9.5, fromCharge: 1 }]';
    await ask(`mutation { addMeasurements(library: "ours", measurements: ${measurements}) { size } }`);
    const id = await submit(ask, ["CCCN"], "ours");
    await ended(ask, id);
    const { results } = await jobFields(ask, id, "results { molecule { macroPKas { value } } }");
    expect(results[0].molecule.macroPKas[0].value).toBeCloseTo(9.5, 1);
  });
});

test.each(["records", "characters"])("a job with too many %s is refused with the limit", async (counted) => {
  const { ask } = await temporaryServer();
  const usual = JOB_LIMITS[counted];
  JOB_LIMITS[counted] = 300;
  const response = await ask
    .send("/jobs", gzipSync("C\n".repeat(301)))
    .finally(() => (JOB_LIMITS[counted] = usual));
  expect((await response.json()).errors[0].extensions).toEqual({ code: "LIMIT_EXCEEDED", limit: 300 });
  expect((await ask("{ jobs { id } }")).data.jobs).toEqual([]);
});

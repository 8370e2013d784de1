import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { getIntrospectionQuery } from "graphql";
import { protomer } from "../support/command.js";
import { describeOnEachDatabase, temporaryDatabase, temporaryFolder } from "../support/databases.js";
import { serverProcess, temporaryServer } from "../support/server.js";

const ACETIC_ACID = "QTBSBXVTEAMEQO-UHFFFAOYSA-N";
const SODIUM_ACETATE = "VMHLLURERBWHNL-UHFFFAOYSA-M";
const PHENOL = "ISWSIDIOOBJBQZ-UHFFFAOYSA-N";
const EDTA = "OC(=O)CN(CCN(CC(O)=O)CC(O)=O)CC(O)=O";

const SEND = "query ($all: [String!]!) { molecules(structures: $all) { molecule { inchiKey } } }";

async function knows(ask, ...keys) {
  const { data } = await ask(
    "query ($keys: [String!]!) { moleculesByInchiKey(inchiKeys: $keys) { smiles } }",
    { keys },
  );
  return data.moleculesByInchiKey.map((molecule) => molecule !== null);
}

describeOnEachDatabase("the service", (provider) => {
  let server;
  beforeAll(async () => {
    server = await temporaryServer(provider);
  });

  test("a key answers only for the tenant that sent it, until that tenant is erased", async () => {
    const [acme, rival] = [await server.clientFor("acme"), await server.clientFor("rival")];
    await acme(SEND, { all: ["CC(=O)[O-].[Na+]"] });
    expect(await knows(acme, ACETIC_ACID, SODIUM_ACETATE)).toEqual([true, true]);
    expect(await knows(rival, ACETIC_ACID, SODIUM_ACETATE)).toEqual([false, false]);
    expect(await knows(server.ask, ACETIC_ACID)).toEqual([false]);

    await rival(SEND, { all: ["CC(=O)O"] });
    await protomer(server.databaseUrl, ["tenants", "erase", "acme", "--yes"]);
    expect((await acme(SEND, { all: [] })).status).toBe(401);
    expect(await knows(await server.clientFor("acme"), ACETIC_ACID, SODIUM_ACETATE)).toEqual([false, false]);
    expect(await knows(rival, ACETIC_ACID, SODIUM_ACETATE)).toEqual([true, false]);
  });

  test("a preloaded molecule answers for everyone, and a bad record is named in plain text", async () => {
    const file = `${temporaryFolder()}/public.smi`;
    writeFileSync(file, "Oc1ccccc1 phenol\nC1CC bro\x1b[2Jken\nCCN ethylamine\n");
    expect(await protomer(server.databaseUrl, ["cache", "preload", file])).toEqual({
      status: 1,
      stdout: "Preloaded as public: 2. Failed: 1.\n",
      stderr: expect.stringMatching(/^line 2 \(bro \[2Jken\): .+\n$/),
    });
    expect(await knows(await server.clientFor("newcomer"), PHENOL)).toEqual([true]);
  });

  test("what was answered before kill -9 is known after it", async () => {
    const url = await temporaryDatabase(provider);
    const first = await serverProcess(url);
    await first.ask(SEND, { all: ["CC(=O)[O-].[Na+]"] });
    first.child.kill("SIGKILL");
    expect(await knows((await serverProcess(url)).ask, ACETIC_ACID, SODIUM_ACETATE)).toEqual([true, true]);
  });
});

describe("the default limits let through", () => {
  let server;
  beforeAll(async () => {
    server = await temporaryServer();
  });

  const STATE = "{ smiles charge }";
  const TRANSITION = `{ protonated ${STATE} deprotonated ${STATE} atomIndex microPKa }`;
  const USUAL = `inchiKey smiles netCharge isoelectricPoint macroPKas { value uncertainty fromCharge toCharge }
    populations { fraction microstate ${STATE} }`;

  test.each([
    ["1,000 molecules with values, populations and a picture", `${USUAL} svg`, 1000, "NCC(=O)O"],
    [
      "1,000 molecules with their networks",
      `${USUAL} microstates ${STATE} transitions ${TRANSITION}`,
      1000,
      "NCC(=O)O",
    ],
    [
      "every drawing of EDTA",
      `${USUAL} svg molblock microstates { smiles svg molblock } transitions ${TRANSITION}`,
      1,
      EDTA,
    ],
  ])("%s", async (_, fields, count, structure) => {
    const query = `query ($all: [String!]!) { molecules(structures: $all) { error { code } molecule { ${fields} } } }`;
    const { data, errors } = await server.ask(query, { all: Array(count).fill(structure) });
    expect(errors).toBeUndefined();
    expect(data.molecules.filter(({ molecule }) => molecule)).toHaveLength(count);
  });

  test("introspection", async () => {
    expect((await server.ask(getIntrospectionQuery())).data.__schema.queryType.name).toBe("Query");
  });
});

describe("protomer serve", () => {
  test("refuses to listen beyond loopback until a key exists", async () => {
    expect(
      await protomer(await temporaryDatabase(), ["serve", "--host", "0.0.0.0", "--port", "0"]),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Refusing to listen on 0.0.0.0 without an API key"),
    });
  });

  test("says when its port is taken, and finishes its requests when asked to stop", async () => {
    const databaseUrl = await temporaryDatabase();
    const { url, ask, child, exited } = await serverProcess(databaseUrl);
    expect(await protomer(databaseUrl, ["serve", "--port", new URL(url).port])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is in use"),
    });

    const acids = Array.from({ length: 100 }, (_, n) => `N${"C".repeat(n + 1)}C(=O)O`);
    const answer = ask(SEND, { all: acids });
    const isAtWork = async () =>
      /molecules_requested_total 100/.test(await (await fetch(`${url}/metrics`)).text());
    while (!(await isAtWork())) await sleep(5);
    child.kill("SIGTERM");
    expect((await answer).data.molecules.filter(({ molecule }) => molecule)).toHaveLength(100);
    expect(await exited).toEqual([0, null]);
  });
});

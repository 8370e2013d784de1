import { readdirSync, readFileSync } from "node:fs";
import { LOCAL_TENANT } from "../../src/store/index.js";
import { describeOnEachDatabase, temporaryFolder } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";
import { ADD, CHEMAXON_SDF } from "./support.js";

const ROW = "id name pKa fromCharge atomIndex problem assignment { fromCharge atomIndex group by }";
const IMPORT = `mutation ($library: String!, $file: MeasurementFile!) {
  importMeasurements(library: $library, file: $file) { size written { ${ROW} } } }`;

const acetic = { structure: "CC(=O)O", pKa: 4.76 };
const fileOf = (text) => ({ base64: Buffer.from(text).toString("base64") });

describeOnEachDatabase("libraries", (provider) => {
  let server;
  beforeAll(async () => (server = await temporaryServer(provider)));

  async function data(source, variables?, ask = server.ask) {
    const response = await ask(source, variables);
    expect(response.errors).toBeUndefined();
    return Object.values(response.data)[0];
  }
  const add = (library, measurements, ask?) => data(ADD, { library, measurements }, ask);
  const rowsOf = async (name, page = "") =>
    (await data(`{ library(name: "${name}") { measurements${page} { ${ROW} } } }`)).measurements;
  const errorOf = async (source, variables?, ask = server.ask) => {
    const [{ message, extensions }] = (await ask(source, variables)).errors;
    return { message, ...extensions };
  };
  const CORRECT = `query ($library: String!) {
    molecule(structure: "CC(=O)O") { correction(library: $library) { molecule { macroPKas { value } } } } }`;
  const correctedBy = async (library, ask?) =>
    (await data(CORRECT, { library }, ask)).correction.molecule.macroPKas[0].value;

  test("each edit takes effect on the next query, and none reaches the uncorrected value", async () => {
    const plain = () => data('{ molecule(structure: "CC(=O)O") { macroPKas { value } } }');
    const before = await plain();
    await add("edited", [{ ...acetic, pKa: 5.5 }]);
    expect(await correctedBy("edited")).toBeCloseTo(5.5, 2);
    await data(
      'mutation { updateMeasurement(library: "edited", id: 1, measurement: { structure: "CC(=O)O", pKa: 3.5 }) { size } }',
    );
    expect(await correctedBy("edited")).toBeCloseTo(3.5, 2);
    await add("edited", [{ ...acetic, pKa: 3.7 }]);
    expect(await correctedBy("edited")).toBeCloseTo(3.6, 2);
    expect(await plain()).toEqual(before);
    expect(
      await data('{ moleculeByInchiKey(inchiKey: "QTBSBXVTEAMEQO-UHFFFAOYSA-N") { macroPKas { value } } }'),
    ).toEqual(before);

    expect(await data('mutation { deleteMeasurements(library: "edited", ids: [1, 2, 2]) { size } }')).toEqual(
      { size: 0 },
    );
    expect(await correctedBy("edited")).toBe(before.macroPKas[0].value);
    expect((await add("edited", [acetic])).written).toMatchObject([{ id: 3 }]);
    await data('mutation { renameLibrary(name: "edited", newName: "renamed") { name } }');
    expect(await correctedBy("renamed")).toBeCloseTo(4.76, 2);
    await data('mutation { deleteLibrary(name: "renamed") { name } }');
    expect(await errorOf(CORRECT, { library: "renamed" })).toMatchObject({ code: "NOT_FOUND" });
  });

  test("a write with one bad row stores nothing, and names the row", async () => {
    for (const bad of [{ structure: "C1CC" }, { pKa: 476 }, { atomIndex: 9 }, { name: "\0" }]) {
      expect(
        await errorOf(ADD, { library: "whole", measurements: [acetic, { ...acetic, ...bad }] }),
      ).toMatchObject({
        code: "BAD_USER_INPUT",
        message: expect.stringMatching(
          /^Nothing was stored: 1 of 2 rows cannot be used. Row 1( \(".+"\))?: /,
        ),
        rows: [{ position: 1 }],
      });
    }
    expect(await data('{ library(name: "whole") { size } }')).toBeNull();
    const [{ id }] = (await add("whole", [acetic])).written;
    await add("other", []);
    for (const [mutation, code] of [
      [`deleteMeasurements(library: "whole", ids: [${id}, 777])`, "NOT_FOUND"],
      [
        'updateMeasurement(library: "whole", id: 777, measurement: { structure: "CN", pKa: 10 })',
        "NOT_FOUND",
      ],
      ['renameLibrary(name: "whole", newName: "other")', "BAD_USER_INPUT"],
      ['addMeasurements(library: "", measurements: [])', "BAD_USER_INPUT"],
      ['deleteLibrary(name: "\\u0000")', "NOT_FOUND"],
    ]) {
      expect(await errorOf(`mutation { ${mutation} { size } }`)).toMatchObject({ code });
    }
    expect(await rowsOf("whole")).toMatchObject([{ id, pKa: 4.76 }]);
  });

  test("writes at the same time lose nothing", async () => {
    await Promise.all(
      [1, 2, 3, 4].map((n) => add("raced", [{ structure: `${"C".repeat(n)}N`, pKa: 10 + n / 3 }])),
    );
    const rows = await rowsOf("raced");
    expect(rows.map(({ id }) => id - rows[0].id)).toEqual([0, 1, 2, 3]);
    expect(rows.map(({ pKa }) => pKa).sort()).toEqual([1, 2, 3, 4].map((n) => 10 + n / 3));
    expect(await rowsOf("raced", "(offset: 1, limit: 2)")).toEqual(rows.slice(1, 3));
  });

  test("each measurement is told its step, or why none fits", async () => {
    const { written } = await add("assigned", [
      { structure: "NCC(=O)O", pKa: 9.8 },
      { structure: "NCC(=O)O", pKa: 2.3 },
      // The carbonyl oxygen stands for its acid.
      { structure: "[Na+].O=C([O-])CCN", pKa: 5, atomIndex: 1 },
      { structure: "CN", pKa: 4, fromCharge: 1 },
      { structure: "CCCC", pKa: 7 },
      { structure: "CC(=O)O", pKa: 12 },
      { structure: "CCC(=O)O", pKa: 5, fromCharge: 2 },
      { structure: "CCCN", pKa: 10, atomIndex: 0 },
    ]);
    expect(written.map(({ assignment, problem }) => assignment ?? problem)).toEqual([
      { fromCharge: 0, atomIndex: 0, group: "primary amine", by: "VALUE" },
      { fromCharge: 1, atomIndex: 4, group: "carboxylic acid", by: "VALUE" },
      { fromCharge: 1, atomIndex: 3, group: "carboxylic acid", by: "ATOM" },
      { fromCharge: 1, atomIndex: 1, group: "primary amine", by: "CHARGE_STEP" },
      expect.stringContaining("finds no pKa"),
      expect.stringMatching(/within 4 units.*0 to -1.*Give fromCharge/),
      expect.stringContaining("No step goes from charge +2 to +1"),
      expect.stringContaining("No step belongs to the named atom"),
    ]);
  });

  test("ChemAxon's atoms count from 1, and an export imports as the same library", async () => {
    const { written } = await data(IMPORT, { library: "sdf", file: fileOf(CHEMAXON_SDF) });
    expect(written).toMatchObject([
      { name: "glycine", pKa: 9.78, atomIndex: 0, assignment: { fromCharge: 0, by: "ATOM" } },
      { name: "glycine", pKa: 2.35, atomIndex: 4, assignment: { fromCharge: 1, by: "ATOM" } },
    ]);
    await data(IMPORT, {
      library: "sdf",
      file: fileOf("smiles,pKa1,pKa2\nOC(=O)CCCCCCCC(=O)O,4.7,5.2\nCCO,,\nOS(C)(=O)=O,-1.9,"),
    });
    const { csv } = await data('{ library(name: "sdf") { csv } }');
    await data(IMPORT, { library: "again", file: fileOf(csv) });
    const essentials = async (name) =>
      (await rowsOf(name)).map(({ name, pKa, atomIndex, assignment }) => [
        name,
        pKa,
        atomIndex,
        assignment?.fromCharge,
      ]);
    expect(await essentials("again")).toEqual(await essentials("sdf"));
    expect((await essentials("again")).slice(2, 4)).toEqual([
      ["", 4.7, null, 0],
      ["", 5.2, null, -1],
    ]);
  });

  test("what another model stored is worked out again, once", async () => {
    const { libraries } = server.store;
    const stale = { smiles: "", inchiKey: "OLD", profileVersion: "old", profile: "not even JSON" };
    const [{ id }] = (await add("aged", [{ ...acetic, pKa: 5.5 }])).written;
    const library = await libraries.get(LOCAL_TENANT, "aged");
    await libraries.renewProfiles(library, [{ id, ...stale }]);
    expect(await libraries.measurement(library, id)).toMatchObject(stale);
    expect(await correctedBy("aged")).toBeCloseTo(5.5, 2);
    expect(await libraries.measurement(library, id)).toMatchObject({
      smiles: "CC(=O)O",
      inchiKey: "QTBSBXVTEAMEQO-UHFFFAOYSA-N",
      value: 5.5,
    });

    await add("aged", [acetic]);
    await libraries.renewProfiles(library, [{ id, ...stale }]);
    expect((await libraries.measurement(library, id)).profileVersion).not.toBe("old");
  });

  test("pruning the cache evicts no measurement", async () => {
    await add("kept", [acetic]);
    await server.store.cache.prune({});
    expect(await correctedBy("kept")).toBeCloseTo(4.76, 2);
  });

  // Last, because a server that has keys needs one in every request.
  test("a tenant sees and changes only its own, and erasure takes them", async () => {
    const [acme, rival] = [await server.clientFor("acme"), await server.clientFor("rival")];
    await add("secret", [{ ...acetic, pKa: 6 }], acme);
    await correctedBy("secret", acme);
    expect(await data("{ libraries { name } }", {}, rival)).toEqual([]);
    for (const source of [
      CORRECT,
      "query ($library: String!) { evaluate(input: { library: $library }) { rmse } }",
      "mutation ($library: String!) { deleteLibrary(name: $library) { size } }",
      "mutation ($library: String!) { deleteMeasurements(library: $library, ids: [1]) { size } }",
    ]) {
      expect(await errorOf(source, { library: "secret" }, rival)).toMatchObject({ code: "NOT_FOUND" });
    }
    await add("secret", [{ ...acetic, pKa: 3 }], rival);
    expect(await correctedBy("secret", acme)).toBeCloseTo(6, 2);

    const { libraries, tenants } = server.store;
    const library = await libraries.get(await tenants.idOf("acme"), "secret");
    await tenants.erase("acme");
    expect(await libraries.measurements(library, {})).toEqual([]);
    expect(await errorOf(CORRECT, { library: "secret" }, await server.clientFor("acme"))).toMatchObject({
      code: "NOT_FOUND",
    });
    expect(await correctedBy("secret", rival)).toBeCloseTo(3, 2);
  });
});

test("SQLite's files keep nothing of a deleted library", async () => {
  const folder = temporaryFolder();
  const { ask } = await temporaryServer("sqlite", { DATABASE_URL: `file:${folder}/test.db` });
  const isOnDisk = () =>
    readdirSync(folder).some((name) => readFileSync(`${folder}/${name}`, "latin1").includes("ClCCCCCCN"));
  await ask(ADD, { library: "secret", measurements: [{ structure: "ClCCCCCCN", pKa: 10 }] });
  expect(isOnDisk()).toBe(true);
  await ask('mutation { deleteLibrary(name: "secret") { size } }');
  expect(isOnDisk()).toBe(false);
});

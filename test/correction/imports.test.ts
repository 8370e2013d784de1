import { randomInt, randomLcg } from "d3-random";
import { startApi } from "../support/api.js";
import { describeOnEachDatabase } from "../support/databases.js";
import { CHEMAXON_SDF } from "./support.js";

const NOTE = "{ position name message }";
const IMPORT = `mutation ($library: String!, $file: MeasurementFile!, $expect: LibraryExpectation, $skipBadRows: Boolean) {
  importMeasurements(library: $library, file: $file, expect: $expect, skipBadRows: $skipBadRows) {
    size updatedAt
    report { added updated unchanged changes { name value previousValue } skipped ${NOTE} refused ${NOTE} ignoredColumns }
  } }`;

const ACIDS = "name,smiles,pKa\nacetic,CC(=O)O,4.76\npropionic,CCC(=O)O,4.87\nbutyric,CCCC(=O)O,8.42\n";

describeOnEachDatabase("imports", (provider) => {
  let api;
  beforeAll(async () => (api = await startApi(provider)));

  const variables = (library, text, { file = {}, ...options } = {}) => {
    return { library, file: { base64: Buffer.from(text).toString("base64"), ...file }, ...options };
  };
  const send = async (...args) => (await api.query(IMPORT, variables(...args))).importMeasurements;
  const refusal = async (...args) => (await api.request(IMPORT, variables(...args))).errors[0];
  const library = async (name, fields) =>
    (await api.query(`{ library(name: "${name}") { ${fields} } }`)).library;
  const rowsOf = async (name, fields = "name pKa") =>
    (await library(name, `measurements { ${fields} }`)).measurements;
  const valuesOf = async (name) => (await rowsOf(name)).map(({ pKa }) => pKa);

  test("every row is added, skipped or refused by name, and the good ones can be added alone", async () => {
    const bad = ["C1CC,5", "CCN,>10", "CCN,476", "Xx,5", ",5"].map((row, n) => `bad${n},${row},,`);
    const blank = ["", "n.d.", "#N/A"].map((value, n) => `blank${n},CCO,${value},,`);
    const text = [
      "name,smiles,pKa_1,pKa_2 (UV),pKa error",
      "glycine,NCC(=O)O,2.3,9.8,0.1",
      ...bad,
      ...blank,
    ].join("\n");
    const { message, extensions } = await refusal("mixed", text);
    for (const n of bad.keys()) expect(message).toContain(`Row ${n + 3} ("bad${n}"): `);
    expect(extensions).toMatchObject({ code: "BAD_USER_INPUT", good: 2, refused: 5 });
    expect(await library("mixed", "size")).toBeNull();

    expect((await send("mixed", text, { skipBadRows: true })).report).toMatchObject({
      added: 2,
      refused: extensions.rows,
      skipped: [
        { position: 8, name: "blank0" },
        { name: "blank1", message: expect.stringContaining('"n.d."') },
        { name: "blank2", message: expect.stringContaining('"#N/A"') },
      ],
      ignoredColumns: ["pKa error"],
    });
  });

  test("a missing value beside another is reported too", async () => {
    expect((await send("partial", "smiles,pKa1,pKa2\nNCC(=O)O,n.d.,9.8\nCN,10.6,\n")).report).toMatchObject({
      added: 2,
      skipped: [{ position: 2, message: 'There is no pKa value: "pKa1" holds "n.d.".' }],
    });
  });

  test("the same rows change nothing, even when sent at the same time", async () => {
    const text = `${ACIDS}acetic,CC(=O)O,4.76\n`;
    const [first, second] = await Promise.all([send("twice", text), send("twice", text)]);
    expect([first.report.added, second.report.added].sort()).toEqual([0, 4]);
    expect(await send("twice", text.replace("CC(=O)O", "[Na+].[O-]C(C)=O"))).toMatchObject({
      size: 4,
      updatedAt: first.updatedAt,
      report: { added: 0, updated: 0, unchanged: 4 },
    });
  });

  test("a mended file updates a value, a structure or a name", async () => {
    await send("mended", ACIDS);
    const fixed = ACIDS.replace("8.42", "4.82");
    expect((await send("mended", `${fixed}valeric,CCCCC(=O)O,4.48\n`)).report).toMatchObject({
      added: 1,
      unchanged: 2,
      changes: [{ name: "butyric", previousValue: 8.42, value: 4.82 }],
    });
    await send("mended", `${fixed.replace("acetic", "ethanoic")}valeric,CC(C)CC(=O)O,4.48\n`);
    expect(await rowsOf("mended", "name smiles")).toMatchObject([
      { name: "ethanoic" },
      {},
      {},
      { name: "valeric", smiles: "CC(C)CC(=O)O" },
    ]);
  });

  test("a later file's new value for a known compound is a second measurement", async () => {
    await send("weekly", ACIDS);
    await send("weekly", "id,name,smiles,pKa\n1,acetic,CC(=O)O,4.76\n2,propionic,CCC(=O)O,4.91\n");
    expect(await valuesOf("weekly")).toEqual([4.76, 4.87, 8.42, 4.91]);
  });

  test.each([
    ["fromCharge", "4.0,1", "7.0,0", [4, 7]],
    ["type", "4.0,acid", "7.0,base", [4, 7]],
    ["note", "2.3,", "9.7,", [2.3, 9.7]],
    ["note", "7.9,", "9.7,", [9.7]],
    ["fromCharge", "2.3,0", "9.7,0", [9.7]],
  ])(
    "a mended file replaces only a value of the same step: %s %s, then %s",
    async (column, old, next, kept) => {
      const name = `${column} ${old}${next}`;
      for (const cells of [old, next])
        await send(name, `name,smiles,pKa,${column}\nacetic,CC(=O)O,4.76,\nglycine,NCC(=O)O,${cells}\n`);
      expect(await valuesOf(name)).toEqual([4.76, ...kept]);
    },
  );

  test("a file sent again keeps the step that a row was given since, and can give one", async () => {
    await send("stepped", ACIDS);
    const withSteps = ACIDS.replaceAll("\n", ",0\n").replace("pKa,0", "pKa,fromCharge");
    expect((await send("stepped", withSteps)).report).toMatchObject({ added: 0, updated: 3 });
    expect((await send("stepped", ACIDS)).report).toMatchObject({ unchanged: 3 });
  });

  test("an export changes nothing, and an edited one updates, however much was edited", async () => {
    await send("exported", CHEMAXON_SDF);
    await send("exported", "name,smiles,pKa1,pKa2\n=azelaic,OC(=O)CCCCCCCC(=O)O,4.7,5.2\n");
    const { csv } = await library("exported", "csv");
    expect((await send("exported", csv)).report).toMatchObject({ unchanged: 4 });
    const edited = csv
      .replace("9.78", "9.6")
      .replace("2.35", "2.4")
      .replace("4.7,", "4.6,")
      .replace("5.2,", "5.5,");
    expect((await send("exported", edited)).report).toMatchObject({ added: 0, updated: 4 });
    expect(await valuesOf("exported")).toEqual([9.6, 2.4, 4.6, 5.5]);
  });

  test("after any file, the library holds each of its rows, and a second sending changes nothing", async () => {
    const draw = randomInt.source(randomLcg(7))(3);
    for (let round = 0; round < 12; round++) {
      const rows = Array.from({ length: 1 + draw() + draw() }, () => {
        return { name: ["", "a", "b"][draw()], smiles: ["CN", "CCN", "CCCN"][draw()], pKa: 10 + draw() };
      });
      const text = ["name,smiles,pKa", ...rows.map((row) => Object.values(row).join())].join("\n");
      const { report } = await send("random", text);
      expect(report.added + report.updated + report.unchanged).toBe(rows.length);
      expect(await rowsOf("random", "name smiles pKa")).toEqual(expect.arrayContaining(rows));
      expect((await send("random", text)).report.unchanged).toBe(rows.length);
    }
  });

  test("a write can insist on a new library, or on one that exists", async () => {
    expect(await refusal("once", ACIDS, { expect: "EXISTING" })).toMatchObject({
      message: expect.stringContaining('no library called "once"'),
    });
    const both = await Promise.all(
      [0, 1].map(() => api.request(IMPORT, variables("once", ACIDS, { expect: "NEW" }))),
    );
    expect(both.flatMap(({ errors = [] }) => errors)).toMatchObject([
      { message: 'There is already a library called "once".' },
    ]);
    expect((await send("once", ACIDS, { expect: "EXISTING" })).size).toBe(3);
  });

  test("the structure column can be named", async () => {
    const text = "label,thing,other,pKa\nx,CC(=O)O,CCN,4.76\n";
    await send("columns", text, { file: { structureColumn: "thing" } });
    expect(await rowsOf("columns", "smiles")).toEqual([{ smiles: "CC(=O)O" }]);
  });
});

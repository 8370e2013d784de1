import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { jest } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { LibraryEditor } from "../src/correction/library-editor.js";
import { readRecords } from "../src/formats/read-records.js";
import * as surface from "../src/index.js";
import { WorkerPool } from "../src/workers/pool.js";
import { LOCAL_TENANT } from "../src/store/index.js";
import { ALANINE, atomsOf, v2000 } from "./formats/molblocks.js";
import { sdfRecord } from "./formats/support.js";
import { cleanUpLater, temporaryDatabase, temporaryFolder } from "./support/databases.js";

const POSE = `${v2000("pose", ALANINE.atoms, ALANINE.bonds)}>  <score>\n-7.5\n\n>  <note>\ntwo\nlines\n\n$$$$\n`;

let protomer;
beforeAll(async () => {
  protomer = await surface.Protomer.open({ databaseUrl: await temporaryDatabase(), workers: 1 });
  cleanUpLater(() => protomer.close());
});
afterEach(() => jest.restoreAllMocks());

/** The text that a method writes for a file of this name and content, or for a stream if it has no name. */
async function written(method, [name, content], outputName, options = {}) {
  const folder = temporaryFolder();
  if (name) writeFileSync(join(folder, name), content);
  await protomer[method](name ? join(folder, name) : [content], join(folder, outputName), options);
  return readFileSync(join(folder, outputName), "utf8");
}
const table = async (...args) => parse(await written(...args), { columns: true });
const sdf = async (...args) => Array.fromAsync(readRecords([await written(...args)]));

test("the package exports one class", () => {
  expect(Object.keys(surface)).toEqual(["Protomer"]);
});

test("each structure gives a result in order, and a bad one fails alone", async () => {
  const [salt, bad, methane] = await protomer.predict(["[Na+].[O-]C(C)=O", "C1CC", "C"]);
  expect(salt).toMatchObject({
    smiles: "CC(=O)O",
    removed: [{ smiles: "[Na+]" }],
    pKas: [{ value: expect.closeTo(4.7, -0.4), kind: "acid", atomIndex: 1, fromCharge: 0, toCharge: -1 }],
    dominantForm: { smiles: "CC(=O)[O-]", charge: -1 },
  });
  expect(bad.error.code).toBe("INVALID_STRUCTURE");
  expect(methane).toMatchObject({ pKas: [], netCharge: 0 });
  await expect(protomer.predict("CCN")).rejects.toThrow("Expected an array");
  await expect(protomer.predict(["CCN"], { pH: 74 })).rejects.toThrow("pH must be from -2 to 16");
});

test("an option that is unknown or of the wrong kind is refused", async () => {
  await expect(protomer.predict(["CCN"], { ph: 2 })).rejects.toThrow(/no option "ph". Expected.* pH/);
  await expect(protomer.protonate(["CCN"], 2)).rejects.toThrow("Expected an object of options");
  await expect(Array.fromAsync(protomer.predictFile(["CCN"], { format: "pdb" }))).rejects.toThrow(
    "one of smi",
  );
  await expect(protomer.writeForms(["CCN"], "x", { minFraction: "0.1" })).rejects.toThrow("type number");
  await expect(surface.Protomer.open({ worker: 1 })).rejects.toThrow('no option "worker"');
});

test("at its pKa an acid has two forms, and the dominant one is given however high the bar", async () => {
  const [{ pKas }] = await protomer.predict(["CC(=O)O"]);
  const formsAbove = async (minFraction) =>
    (await protomer.protonate(["CC(=O)O"], { pH: pKas[0].value + 0.001, minFraction }))[0].forms;
  const half = {
    fraction: expect.closeTo(0.5, 2),
    penalty: expect.closeTo(0.41, 2),
    pH: pKas[0].value + 0.001,
    uncertainty: expect.any(Number),
    warnings: [],
  };
  expect(await formsAbove(0.1)).toEqual([
    { smiles: "CC(=O)[O-]", charge: -1, ...half },
    { smiles: "CC(=O)O", charge: 0, ...half },
  ]);
  expect(await formsAbove(0.9)).toHaveLength(1);
});

test("a library moves values and forms, and an unknown one is refused", async () => {
  await new LibraryEditor(protomer.services, LOCAL_TENANT).add("own", [
    { structure: "Oc1ccccc1F", pKa: 7.6, fromCharge: 0 },
  ]);
  const [corrected] = await protomer.predict(["Oc1ccccc1F"], { library: "own", pH: 7.6 });
  expect(corrected).toMatchObject({
    pKas: [{ value: expect.closeTo(7.6, 0.3) }],
    netCharge: expect.closeTo(-0.5, 0.3),
  });
  await expect(protomer.predict([], { library: "absent" })).rejects.toThrow("absent");
});

test("a long file keeps its order, and a second run needs no worker", async () => {
  const names = Array.from({ length: 700 }, (_, index) => `m${index}`);
  const file = gzipSync(
    names.map((name, index) => `${["NCCCO", "Cl.OCCCN", "OC(=O)CS"][index % 3]} ${name}\n`).join(""),
  );
  const first = await Array.fromAsync(protomer.predictFile([file]));
  expect(first.map(({ name }) => name)).toEqual(names);
  const run = jest.spyOn(WorkerPool.prototype, "run");
  expect(await Array.fromAsync(protomer.predictFile([file]))).toEqual(first);
  expect(run.mock.calls.flatMap(([, inputs]) => inputs)).toEqual([]);
});

describe("a table", () => {
  const FILE = ["in.csv", 'ID,pKa,SMILES,note\na,-1.5,CCN,=1+1\nb,,C1CC,x\nc,,,"y,z"\n'];

  test("keeps its columns, and has a row with the cause for a failed record", async () => {
    const failures = [];
    const rows = await table("writePredictions", FILE, "out.csv", {
      onFailure: ({ line, name }) => failures.push([line, name]),
    });
    expect(rows).toMatchObject([
      {
        ID: "a",
        pKa: "-1.5",
        SMILES: "CCN",
        note: "'=1+1",
        protomer_kind: "base",
        protomer_atom: "2",
        protomer_error: "",
      },
      { ID: "b", SMILES: "C1CC", protomer_pKa: "", protomer_error: expect.stringContaining("unclosed ring") },
      { ID: "c", note: "y,z", protomer_error: "The structure cell is empty." },
    ]);
    expect(failures).toEqual([
      [3, "b"],
      [4, "c"],
    ]);
  });

  test("has its structures replaced by their forms", async () => {
    expect(await table("writeForms", FILE, "out")).toMatchObject([
      { SMILES: "CC[NH3+]", protomer_input: "CCN", protomer_charge: "1" },
      { SMILES: "", protomer_input: "C1CC" },
      { ID: "c" },
    ]);
  });

  test("of results gives itself when it is read again", async () => {
    const once = await written("writePredictions", FILE, "out.csv");
    expect(await written("writePredictions", ["again.csv", once], "out.csv")).toBe(once);
  });

  test("as a spreadsheet saves it gives the clean file's result", async () => {
    const saved =
      "\uFEFFMy series;;;;;\r\n;;;;;\r\nID;pKa;SMILES;note;;\r\na;-1.5;CCN;=1+1;;\r\n;;;;;\r\nb;;C1CC;x;;\r\nc;;;y,z;;";
    const text = await written("writePredictions", ["in.csv", saved], "out.csv");
    expect(text).toMatch(/^\uFEFFID;/);
    expect(parse(text, { delimiter: ";", bom: true })).toEqual(
      parse(await written("writePredictions", FILE, "out.csv")),
    );
  });

  test("goes back to Excel with its separator and decimal mark, and its letters legible", async () => {
    const saved = Buffer.from("smiles;IC50 (µM);lot\r\nCCN.Cl;0,5;1.2.3\r\n", "latin1");
    const text = await written("writePredictions", ["in.csv", saved], "out.csv");
    expect(text).toMatch(/^\uFEFFsmiles;IC50 \(µM\);lot;.*\nCCN\.Cl;0,5;1\.2\.3;1\d,\d\d;/);
  });

  test("goes into a workbook and comes out the same", async () => {
    const [input, output] = ["in.csv", "out.xlsx"].map((name) => join(temporaryFolder(), name));
    writeFileSync(input, FILE[1]);
    await protomer.writePredictions(input, output);
    expect(await written("writePredictions", ["again.xlsx", readFileSync(output)], "out.csv")).toBe(
      await written("writePredictions", FILE, "out.csv"),
    );
  });

  test("becomes an SDF whose atoms are numbered as the SMILES was", async () => {
    const [record, failed] = await sdf(
      "writePredictions",
      ["in.csv", "name,smiles\nsalt,Cl.NCC\nbad,C1CC\n"],
      "out.sdf",
    );
    const { protomer_atom: atom } = Object.fromEntries(record.fields);
    expect([record.name, atomsOf(record.structure)[atom].symbol]).toEqual(["salt", "N"]);
    expect(failed).toMatchObject({ name: "bad", fields: expect.arrayContaining([["smiles", "C1CC"]]) });
  });
});

test("a SMILES file stays one, with or without its header", async () => {
  const lines = async (content) =>
    (await written("writeForms", ["in.smi", content], "out", { pH: 2 }))
      .split("\n")
      .map((line) => line.split("\t").slice(0, 4));
  const ethylamine = ["CC[NH3+]", "ethyl amine", "1", "1"];
  expect(await lines("CCN ethyl amine\nC1CC bad\n")).toEqual([ethylamine, [""]]);
  expect(await lines("SMILES Name\nCCN ethyl amine\n")).toEqual([
    ["SMILES", "Name", "protomer_population", "protomer_charge"],
    ethylamine,
    [""],
  ]);
});

describe("an SDF", () => {
  test("of poses keeps names, tags and heavy atoms, and leaves out what failed", async () => {
    const [record, ...others] = await sdf("writeForms", ["in.sdf", `broken\n$$$$\n${POSE}`], "out");
    expect([record.name, others]).toEqual(["pose", []]);
    expect(record.fields.slice(0, 2)).toEqual([
      ["score", "-7.5"],
      ["note", "two\nlines"],
    ]);
    expect(atomsOf(record.structure).slice(0, -1)).toEqual(atomsOf(POSE).slice(1));
    expect(record.structure).toContain("M  CHG  2   1  -1   6   1");
  });

  test("loses no failed structure, in a table or in a file of failures", async () => {
    const invalid = sdfRecord("invalid", { lot: "7" }).replace("  1  2  1", "  1  2  3");
    const file = ["in.sdf", `${invalid}cut short\n$$$$\n${POSE}`];
    const rows = await table("writePredictions", file, "out.csv");
    expect(rows.map((row) => row.protomer_input.split("\n", 1)[0])).toEqual(["invalid", "cut short", ""]);

    const failedOutput = join(temporaryFolder(), "failed.sdf");
    expect(await sdf("writeForms", file, "out.sdf", { failedOutput })).toHaveLength(1);
    const failed = readFileSync(failedOutput, "utf8");
    expect(failed).toContain(invalid.slice(0, invalid.indexOf(">")));
    expect(failed).toMatch(/<lot>\n7\n[^]*<protomer_input>\ncut short\n/);
  });

  test("goes through MOL2 with its names and pose, and as a drawing keeps its stereocentre or fails", async () => {
    const once = await written("writeForms", ["in.sdf", POSE], "out.mol2", { pH: 13 });
    const twice = await written("writeForms", ["in.mol2", once.replace(" C1 ", " CA ")], "out", { pH: 1 });
    const heavyAtoms = (text) => text.match(/ [CNO]\w+( +-?\d+\.\d{4}){3}/g);
    expect(heavyAtoms(twice)).toEqual(heavyAtoms(once.replace(" C1 ", " CA ")));
    expect([once, twice].map((text) => text.match(/ H +1 UNL1/g).length)).toEqual([6, 8]);

    const causes = [];
    const onFailure = ({ error }) => causes.push(error.code);
    await written("writeForms", ["in.smi", "C[C@H](N)O\n[13CH3]N\nCN\n"], "out.mol2", { onFailure });
    expect(causes).toEqual(["UNWRITABLE_RECORD", "UNWRITABLE_RECORD"]);
  });

  test("that is protonated twice has the later results only", async () => {
    const once = await written("writeForms", ["in.sdf", POSE], "out.sdf");
    const [{ fields }] = await sdf("writeForms", ["in.sdf", once], "out.sdf", { pH: 13 });
    expect(fields.filter(([name]) => name === "protomer_charge")).toEqual([["protomer_charge", "-1"]]);
  });

  test("is not redrawn by a prediction", async () => {
    expect(await written("writePredictions", ["in.sdf", POSE], "out.sdf")).toContain(
      POSE.replace("$$$$\n", ""),
    );
  });

  test("loses no tag in a table, even one that first comes late in a stream", async () => {
    const content = sdfRecord("early", { a: "1" }).repeat(1300) + sdfRecord("late", { b: "2" });
    expect((await table("writePredictions", ["in.sdf", content], "out.csv")).at(-1)).toMatchObject({
      name: "late",
      a: "",
      b: "2",
    });
    expect((await table("writePredictions", ["", content], "out.csv")).at(-1)).toMatchObject({
      protomer_other_fields: '{"b":"2"}',
    });
  });
});

test("a second run leaves none of the first one's results, whatever their options", async () => {
  const input = ["in.csv", "smiles,logD_pH2\nCCN,1\n"];
  const first = await written("writePredictions", input, "out.csv", { pH: [-1, 6.8], solubility: -2 });
  const corrected = first.replace("protomer_logP,", "protomer_library,");
  expect(await written("writePredictions", ["in.csv", corrected], "out.csv")).toBe(
    await written("writePredictions", input, "out.csv"),
  );
});

test("a tag called smiles does not hide the form", async () => {
  const input = ["in.sdf", POSE.replace("<score>", "<smiles>")];
  const [row] = await table("writeForms", input, "out.csv");
  expect(row).toMatchObject({ smiles: expect.stringContaining("[NH3+]"), "smiles (2)": "-7.5" });
});

test("a molblock whose last line has lost a space is read", async () => {
  const [row] = await table("writePredictions", ["in.sdf", POSE.replace("M  END", "M END")], "out.csv");
  expect(row).toMatchObject({ protomer_error: "", protomer_kind: "acid; base" });
});

test("an invisible character is named", async () => {
  expect((await protomer.predict(["CC\u200bN"]))[0].error.message).toContain("U+200B");
});

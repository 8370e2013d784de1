import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { startApi } from "../support/api.js";
import { protomer } from "../support/command.js";
import { temporaryDatabase, temporaryFolder } from "../support/databases.js";

let api;
beforeAll(async () => (api = await startApi()));

const source = (fields) => `query ($input: EvaluationInput!) { evaluate(input: $input) { ${fields} } }`;
const evaluate = async (input, fields) => (await api.query(source(fields), { input })).evaluate;
const refusal = async (input) => {
  const [{ message, extensions }] = (await api.request(source("rmse"), { input })).errors;
  return `${extensions.code}: ${message}`;
};

const acetic = { structure: "CC(=O)O", pKa: 4.76, fromCharge: 0 };

describe("the evaluate query", () => {
  test("scores the values that `molecule` gives", async () => {
    const [{ value }] = (await api.molecule("CC(=O)O", "macroPKas { value }")).macroPKas;
    expect(
      await evaluate({ measurements: [acetic] }, "count rmse bias matching byKind { group } r2"),
    ).toEqual({
      count: 1,
      rmse: expect.closeTo(Math.abs(value - 4.76), 9),
      bias: expect.closeTo(value - 4.76, 9),
      matching: "CHARGE_STEP",
      byKind: [{ group: "acid" }],
      r2: null,
    });
  });

  test("accounts for every row, and for predictions that nothing took", async () => {
    const measurements = [
      acetic,
      { ...acetic, structure: "[Na+].CC(=O)[O-]" },
      { ...acetic, pKa: 9 },
      { structure: "C1CC", pKa: 5, name: "broken" },
      { structure: "CCCC", pKa: 5 },
      { structure: "NCCC(=O)O", pKa: 10.2, fromCharge: 0 },
    ];
    const fields =
      "submitted count unmatched merged surplus failures { position name reason } outliers { position }";
    expect(await evaluate({ measurements }, fields)).toEqual({
      submitted: 6,
      count: 2,
      unmatched: 2,
      merged: 1,
      surplus: 1,
      failures: [{ position: 3, name: "broken", reason: "BAD_STRUCTURE" }],
      outliers: [{ position: 2 }],
    });
  });

  test("matching by charge step does not take a nearer value of another step", async () => {
    const measurements = [{ structure: "NCC(=O)O", pKa: 9.8, fromCharge: 1 }];
    expect((await evaluate({ measurements }, "rmse")).rmse).toBeGreaterThan(5);
    expect((await evaluate({ measurements, matching: "ORDER_PRESERVING" }, "rmse")).rmse).toBeLessThan(2);
  });

  test("the network beats the forest's and the null model's scores on the example", async () => {
    const rmse = async (method) => (await evaluate({ dataset: "example", method }, "rmse")).rmse;
    const [network, forest, none] = [
      await rmse("GNN"),
      await rmse("RANDOM_FOREST"),
      await rmse("NULL_MODEL"),
    ];
    expect(network).toBeLessThan(forest);
    expect(forest).toBeLessThan(none);
  });

  test("reads an uploaded file, and keeps names as text in the plot", async () => {
    const base64 = gzipSync("name;smiles;pKa\n<script>;CC(=O)O;4,5\n").toString("base64");
    const { rmse, svg } = await evaluate({ file: { base64 }, method: "NULL_MODEL" }, "rmse svg");
    expect(rmse).toBe(2.5);
    expect(svg).toContain("&#60;script&#62;");
  });

  test.each([
    [{}, /^BAD_USER_INPUT: Give exactly one/],
    [{ dataset: "example", measurements: [acetic] }, /^BAD_USER_INPUT: Give exactly one/],
    [{ measurements: [] }, /^BAD_USER_INPUT: There are no measurements/],
    [{ dataset: "nonesuch" }, /^BAD_USER_INPUT: .*protomer datasets pull/],
    [{ measurements: Array(2001).fill(acetic) }, /^LIMIT_EXCEEDED: .*at most 2000/],
    [{ file: { base64: "smiles,pKa" } }, /^BAD_USER_INPUT: .*base64/],
    [{ file: { base64: btoa("smiles,mass\nCCO,46") } }, /^BAD_USER_INPUT: No column or tag is named "pKa"/],
    [
      { file: { base64: gzipSync(Buffer.alloc(2 ** 26 + 1)).toString("base64") } },
      /^LIMIT_EXCEEDED: .*unpacks/,
    ],
  ])("refuses bad input %#", async (input, expected) => {
    expect(await refusal(input)).toMatch(expected);
  });
});

describe("protomer evaluate", () => {
  test("gives the same scores as the query", async () => {
    const { status, stdout } = await protomer(await temporaryDatabase(), ["evaluate", "example", "--json"]);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject(
      await evaluate({ dataset: "example" }, "count trainedOn rmse mae intervals { rmse { low high } }"),
    );
  });

  test("names the rows that fail, writes rows and a plot, and never overwrites its input", async () => {
    const [database, folder] = [await temporaryDatabase(), temporaryFolder()];
    const [input, rows, plot] = ["in.csv", "rows.csv", "plot.svg"].map((name) => join(folder, name));
    writeFileSync(input, "name,smiles,pKa\n=1+1,CN,10\nring,C1CC,5\n");
    const run = await protomer(database, [
      "evaluate",
      input,
      "--method",
      "null-model",
      "--rows",
      rows,
      "--plot",
      plot,
    ]);
    expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(/^row 3 \(ring\): BAD_STRUCTURE/) });
    expect(run.stdout).toMatch(/RMSE +3\.000/);
    expect(parse(readFileSync(rows), { columns: true })).toMatchObject([
      { name: "'=1+1", status: "MATCHED", error: "-3" },
      { name: "ring", status: "BAD_STRUCTURE" },
    ]);
    expect(readFileSync(plot, "utf8")).toContain("<circle");
    expect(await protomer(database, ["evaluate", input, "--rows", input])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("will not be overwritten"),
    });
  });

  test("datasets pull says which file a folder lacks", async () => {
    const run = await protomer(await temporaryDatabase(), [
      "datasets",
      "pull",
      "sampl6",
      "--from",
      temporaryFolder(),
    ]);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("holds neither sampl.tsv") });
  });
});

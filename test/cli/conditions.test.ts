import { parse } from "csv-parse/sync";
import { ended } from "../jobs/support.js";
import { protomer } from "../support/command.js";
import { temporaryDatabase } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";

const TABLE = "smiles,logS\nCC(C)Cc1ccc(cc1)C(C)C(=O)O,-4\nC1CC,-1\nNCC(=O)O,\nCN,12 mg/mL\nc1ccccc1,-1.6\n";
const rowsOf = (text) => parse(text, { columns: true });

let database;
beforeAll(async () => (database = await temporaryDatabase()));
const run = (command, flags) =>
  protomer(database, [command, "-", "--workers", "1", ...flags.split(" ")], { input: TABLE });

test("one run gives several pH values at one temperature and ionic strength, and a job gives the same file", async () => {
  const { stdout } = await run(
    "predict",
    "--ph 1.2 --ph 6.8 --temperature 37 --ionic-strength 0,15 --solubility logs --row-per-pka",
  );
  const rows = rowsOf(stdout);
  expect(rows.map((row) => row.protomer_kind)).toEqual(["acid", "", "acid", "base", "base", ""]);
  expect(rows[0]).toMatchObject({
    protomer_temperature: "37",
    protomer_ionic_strength: "0.15",
    "protomer_ion_class_pH1.2": "neutral",
    "protomer_ion_class_pH6.8": "acid",
    "protomer_logS_pH1.2": "-4.00",
  });
  expect(Number(rows[0]["protomer_logS_pH6.8"])).toBeCloseTo(-4 + 6.8 - rows[0].protomer_pKa, 1);
  expect(rows[2]).toMatchObject({ "protomer_logS_pH6.8": "", protomer_warnings: "" });
  expect(rows[4].protomer_warnings).toContain('"12 mg/mL" is not a number');
  expect(rows[5]["protomer_logS_pH6.8"]).toBe("-1.60");

  const { ask } = await temporaryServer();
  const { data } = await ask(
    `{ molecule(structure: "CN") { at(temperature: 37, ionicStrength: 0.15) { mostBasic { value } } } }`,
  );
  expect(Math.abs(rows[4].protomer_pKa - data.molecule.at.mostBasic.value)).toBeLessThan(0.006);
  const settings = "pH=1.2&pH=6.8&temperature=37&ionicStrength=0.15&solubility=logs";
  const { id } = await (await ask.send(`/jobs?${settings}`, TABLE)).json();
  await ended(ask, id);
  expect(await (await ask.send(`/jobs/${id}/results?rowPerPKa=true`)).text()).toBe(stdout);
  expect((await ask.send("/jobs?temperature=310", TABLE)).status).toBe(400);
  expect(await (await ask.send("/jobs?solubility=logP", TABLE)).text()).toContain("There is no column");
});

test("protonate writes the forms of each pH", async () => {
  const rows = rowsOf((await run("protonate", "--ph 1 --ph 7 --temperature 37")).stdout);
  expect(rows.slice(0, 2)).toMatchObject([
    { protomer_pH: "1", protomer_charge: "0", protomer_temperature: "37" },
    { protomer_pH: "7", protomer_charge: "-1", protomer_temperature: "37" },
  ]);
});

test.each([
  ["--ionic-strength 150", "in mol/L must be from 0 to 0.5"],
  ["--solubility logP", 'There is no column "logP"'],
  ["--solubility logP --format sdf", 'There is no column "logP"'],
])("%s is refused", async (flags, message) => {
  expect(await run("predict", flags)).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

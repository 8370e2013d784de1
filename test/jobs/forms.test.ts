import { writeFileSync } from "node:fs";
import { protomer } from "../support/command.js";
import { temporaryFolder } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";
import { ended } from "./support.js";

const TABLE = "ID,Smiles,note\nA1,CCN(C)CCC,first\nA2,C1CC,bad\nA3,CC(=O)[O-].[Na+],last\n";

let server;
let forms;
beforeAll(async () => {
  server = await temporaryServer("sqlite");
  const { id } = await (await server.ask.send("/jobs?name=plate.csv&pH=5", TABLE)).json();
  await ended(server.ask, id);
  forms = (query) => server.ask.send(`/jobs/${id}/forms?${query}`);
});

test("a job's forms are the file that protonate writes, at the job's pH", async () => {
  const file = `${temporaryFolder()}/plate.csv`;
  writeFileSync(file, TABLE);
  const flags = ["--ph", "5", "--window", "1", "--add-hydrogens"];
  const { stdout } = await protomer(server.databaseUrl, ["protonate", file, ...flags]);
  expect(stdout.match(/^A\d_.*/gm)).toEqual(["A1_1", "A1_2", "A3_1", "A3_2"]);
  expect(await (await forms("window=1&addHydrogens=true")).text()).toBe(stdout);
});

test("another pH can be asked for, and a failed record keeps its row in a table", async () => {
  const rows = (await (await forms("pH=2&format=csv")).text()).trim().split(/\r?\n/);
  expect(rows.slice(2)).toEqual([
    expect.stringMatching(/^A2,.*unclosed ring/),
    expect.stringMatching(/^A3,CC\(=O\)O,last/),
  ]);
});

test.each([
  ["window=9", /window must be from 0 to 7/],
  ["addHydrogens=true&format=smi", /Write SDF/],
  ["windw=1", /windw/],
])("%s is refused before anything is sent", async (query, message) => {
  const response = await forms(query);
  expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(message)]);
});

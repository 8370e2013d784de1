import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { displayPKas } from "../../src/cli/pka-display.js";
import { writeWhole } from "../../src/formats/write-file.js";
import { PROTOMER, protomer } from "../support/command.js";
import { temporaryDatabase, temporaryFolder } from "../support/databases.js";

let database;
beforeAll(async () => (database = await temporaryDatabase()));

function start(...args: string[]) {
  const child = spawn(process.execPath, [PROTOMER, ...args], {
    env: { ...process.env, DATABASE_URL: database },
  });
  child.stdin.on("error", () => {});
  return child;
}

test("protonate writes the same forms and titles without the cache", async () => {
  for (const options of [[], ["--window", "3"], ["-f", "jsonl"]]) {
    const args = ["protonate", "NCC(=O)O", "CN1CCCC1c1cccnc1.Cl", ...options];
    const [cached, uncached] = [
      await protomer(database, args),
      await protomer(database, [...args, "--no-cache"]),
    ];
    expect(cached.stdout).toContain("[NH3+]CC(=O)[O-]");
    expect(uncached.stdout).toBe(cached.stdout);
  }
});

test("SMILES as arguments give JSON Lines on request, which also reads well on a terminal", async () => {
  const { status, stdout } = await protomer(database, [
    "predict",
    "NCC(=O)O gly\x1b[2Jcine",
    "C",
    "-f",
    "jsonl",
  ]);
  const results = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([status, results.map(({ pKas }) => pKas.length)]).toEqual([0, [2, 0]]);
  const shown = displayPKas(results);
  expect(shown).toMatch(
    /^gly \[2Jcine {2}NCC\(=O\)O\n.*\n +\d\.\d\d ± \d\.\d\d {2}acid {2}\+1 to 0 +4 {2}carboxylic acid\n/,
  );
  expect(shown).toContain("No pKa from 0 to 14.");
});

test("failed records are named with their line and cause, and the others are written", async () => {
  const input = `C1CC ring\n${"C".repeat(5000)} huge\nCCN amine\n`;
  expect(await protomer(database, ["protonate", "-", "--ph", "2"], { input })).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^CC\[NH3\+\]\tamine\t1\t1\t0\.00\t2\t\t\t[\d.e-]+\t1\t25\t0\n$/),
    stderr: expect.stringMatching(
      /^line 1 \(ring\): .*unclosed ring.*\nline 2 \(huge\): .*limit is 300.\n2 of 3 records failed.\n$/,
    ),
  });
});

test.each([
  [["predict", "missing.csv"], '"missing.csv" is not a file that exists'],
  [["protonate", "CCN", "--ph", "seven"], "Expected a number"],
  [["protonate", "CCN", "--min-fraction", "5"], "must be from 0 to 1"],
  [
    ["predict", "CCN", "-f", "csv", "--format=sdf"],
    "'-f, --format <format>' takes one value, but was given twice",
  ],
  [["libraries", "list", "--tenant", "a", "--tenant", "b"], "was given twice"],
  [["protonate", "CCN", "-o", "x.pdbqt"], "Cannot write a .pdbqt file"],
  [["evaluate", "example", "--plot", "plot.png"], "end its name in .svg"],
  [["predict", "CCN", "--library", "absent"], "absent"],
  [["predict", "CCN", "-o", "no/such/folder.csv"], "Cannot write no/such/folder.csv"],
])("%j cannot run", async (args, cause) => {
  expect(await protomer(database, args)).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("the input is never overwritten", async () => {
  const file = join(temporaryFolder(), "in.smi");
  writeFileSync(file, "CCN\n");
  expect(await protomer(database, ["protonate", file, "-o", file])).toMatchObject({ status: 2 });
  expect(readFileSync(file, "utf8")).toBe("CCN\n");
});

test("an interrupted run leaves no file", async () => {
  const folder = temporaryFolder();
  const child = start("predict", "-", "-o", join(folder, "out.csv"));
  child.stdin.write(`smiles\nC1CC\n${"CCN\n".repeat(300)}`);
  await once(child.stderr, "data");
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/\.part$/)]);
  child.kill("SIGINT");
  expect([(await once(child, "exit"))[0], readdirSync(folder)]).toEqual([130, []]);
});

test("a run removes the part that a killed run left, and spares a running one's", async () => {
  const folder = temporaryFolder();
  const output = join(folder, "out.csv");
  const child = start("predict", "-", "-o", output);
  child.stdin.write(`smiles\nC1CC\n${"CCN\n".repeat(300)}`);
  await once(child.stderr, "data");
  await writeWhole(output, ["a"]);
  expect(readdirSync(folder)).toHaveLength(2);
  child.kill("SIGKILL");
  await once(child, "exit");
  await writeWhole(output, ["b"]);
  expect(readdirSync(folder)).toEqual(["out.csv"]);
});

test("it stops quietly when the reader of its output does, though the input is still open", async () => {
  const child = start("predict", "-");
  child.stdin.write(`smiles\n${"CCN\n".repeat(20_000)}`);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect((await once(child, "exit"))[0]).toBe(0);
});

test("the output is written though nobody reads standard error", async () => {
  const output = join(temporaryFolder(), "out.smi");
  const child = start("protonate", "-", "-o", output);
  child.stderr.destroy();
  child.stdin.end("C1CC\nCCN\n".repeat(300));
  expect((await once(child, "exit"))[0]).toBe(1);
  expect(readFileSync(output, "utf8").match(/\n/g)).toHaveLength(300);
});

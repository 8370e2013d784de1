import { protomer } from "../support/command.js";
import { temporaryDatabase } from "../support/databases.js";
import { CHEMAXON_SDF } from "./support.js";

let database;
beforeAll(async () => (database = await temporaryDatabase()));
const libraries = (args, input?) => protomer(database, ["libraries", ...args.split(" ")], { input });

test("add tells each value's step", async () => {
  const { status, stdout } = await libraries("add mine -", CHEMAXON_SDF);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /1 +glycine +9.78 .* 0 to -1, primary amine at atom 0 *\n2 +glycine +2.35 .* \+1 to 0, carboxylic acid at atom 4/,
  );
});

test("add stores nothing of a file with a bad row, and names each one", async () => {
  expect(
    await libraries("add mine -", "name,smiles,pKa\ngood,CN,10.6\nring,C1CC,5\nvague,CCN,>10\n"),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^line 3 \(ring\): .*\nline 4 \(vague\): .*\nerror: Nothing was stored/),
  });
  expect((await libraries("list")).stdout).toMatch(/mine +2 /);
});

test("add can take the good rows alone, and takes them once", async () => {
  const file = "name,smiles,pKa\ngood,CN,10.6\nring,C1CC,5\nlater,CCN,n.d.\n";
  await libraries("add partly - --skip-bad-rows", file);
  expect(await libraries("add partly - --skip-bad-rows", file)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Already there: 1. Skipped: 1. Refused: 1."),
    stderr: expect.stringMatching(/^line 4 \(later\): Skipped.*\nline 3 \(ring\): /),
  });
});

test("edit changes only what it is given, and remove only what it names", async () => {
  expect((await libraries("edit mine 2 --pka 2.5 --name =acid")).stdout).toContain(
    "carboxylic acid at atom 4",
  );
  await libraries("remove mine 1");
  const { stdout } = await libraries("export mine");
  expect(stdout).toMatch(/^id,name,pKa,fromCharge,atomIndex,.*\n2,'=acid,2.5,,4,/);
});

test("evaluate scores a library before and after", async () => {
  await libraries("add mine --dataset example");
  const { stdout } = await protomer(database, ["evaluate", "--library", "mine"]);
  expect(stdout).toMatch(/uncorrected +90% interval +corrected +90% interval\nRMSE /);
});

test("delete asks for confirmation", async () => {
  await libraries("rename mine ours");
  expect(await libraries("delete ours")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect(await libraries("delete ours --yes")).toMatchObject({ status: 0 });
  expect(await libraries("show ours")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no library called "ours"'),
  });
});

import { existsSync, writeFileSync } from "node:fs";
import { connect } from "../../src/store/index.js";
import { locateDatabase } from "../../src/store/location.js";
import { protomer } from "../support/command.js";
import { storeAt, temporaryDatabase, temporaryFolder } from "../support/databases.js";

const ACETATE = { status: 0, stdout: expect.stringContaining("CC(=O)[O-]") };
const protonate = (url: string, ...flags: string[]) => protomer(url, ["protonate", "CC(=O)O", ...flags]);

test("--no-cache creates no database", async () => {
  const folder = `${temporaryFolder()}/data`;
  expect(await protonate(`file:${folder}/test.db`, "--no-cache")).toMatchObject({ ...ACETATE, stderr: "" });
  expect(existsSync(folder)).toBe(false);
});

test("a cache that cannot be opened costs a warning, unless a library is needed from it", async () => {
  const path = `${temporaryFolder()}/damaged.db`;
  writeFileSync(path, "These are notes.\n".repeat(100));
  const remedy = /damaged\.db: it is damaged .* Restore a backup/;
  expect(await protonate(`file:${path}`)).toMatchObject({
    ...ACETATE,
    stderr: expect.stringMatching(remedy),
  });
  expect(await protonate(`file:${path}`, "--library", "ours")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(remedy),
  });
  expect(await protonate(`file:${path}/no folder/test.db`)).toMatchObject({
    ...ACETATE,
    stderr: expect.stringContaining("without the cache"),
  });
});

test("a cache that cannot be written costs one warning", async () => {
  const url = await temporaryDatabase();
  await storeAt(url);
  const database = await connect(locateDatabase(url));
  await database.prisma
    .$executeRaw`CREATE TRIGGER refuse BEFORE INSERT ON "Prediction" BEGIN SELECT RAISE(FAIL, 'no room'); END`;
  await database.close();
  const { status, stdout, stderr } = await protomer(url, ["protonate", "-"], {
    input: "CC(=O)O\n".repeat(300),
  });
  expect([status, stdout.match(/CC\(=O\)\[O-\]/g).length]).toEqual([0, 300]);
  expect(stderr).toMatch(/^warning: going on without the cache.*no room\n$/);
});

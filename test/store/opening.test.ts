import { spawn } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../src/package-path.js";
import { connect, LOCAL_TENANT, openStore } from "../../src/store/index.js";
import { locateDatabase } from "../../src/store/location.js";
import { protomer } from "../support/command.js";
import { describeOnEachDatabase, storeAt, temporaryDatabase, temporaryFolder } from "../support/databases.js";

const WRITE_FOR_EVER = `
  const store = await (await import("${pathToFileURL(packagePath("dist/store/index.js"))}")).openStore();
  for (let n = 0; ; n++) {
    await store.cache.write("local", "v1", [{ inchiKey: "K" + n, smiles: "C", payload: "{}", aliases: ["A" + n] }]);
    await new Promise((written) => process.stdout.write("A" + n + "\\n", written));
  }`;

describeOnEachDatabase("opening the store", (provider) => {
  test("several processes can start together on an empty database", async () => {
    const url = await temporaryDatabase(provider);
    const runs = await Promise.all(
      [1, 2, 3, 4].map(() => protomer(url, ["keys", "create", "--tenant", "acme"])),
    );
    expect(runs).toMatchObject(Array(4).fill({ status: 0 }));
    expect(await (await storeAt(url)).keys.list()).toHaveLength(4);
  });

  test("acknowledged writes survive kill -9", async () => {
    const url = await temporaryDatabase(provider);
    const writer = spawn(process.execPath, ["--input-type=module", "-e", WRITE_FOR_EVER], {
      env: { ...process.env, DATABASE_URL: url },
    });
    const acknowledged = [];
    for await (const key of createInterface(writer.stdout)) {
      if (acknowledged.push(key) === 200) writer.kill("SIGKILL");
    }
    const found = await (await storeAt(url)).cache.read(LOCAL_TENANT, "v1", acknowledged);
    expect(found.size).toBe(Math.max(200, acknowledged.length));
  });

  test("refuses a database that a newer release has migrated", async () => {
    const url = await temporaryDatabase(provider);
    await (await openStore(url)).close();
    const database = await connect(locateDatabase(url));
    await database.prisma.$executeRaw`INSERT INTO "_Migration" VALUES ('9999_future', '')`;
    await database.close();
    await expect(openStore(url)).rejects.toThrow(
      "newer or different version of Protomer (migration 9999_future)",
    );
  });
});

test("creates a SQLite file that only its owner can read, under any folder name", async () => {
  const folder = `${temporaryFolder()}/my data #1 100%?`;
  const database = await connect(locateDatabase(`file:${folder}/test.db`));
  await database.prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`CREATE TABLE "Open" ("id" INTEGER)`;
    const modes = readdirSync(folder).map((name) => [name, statSync(`${folder}/${name}`).mode & 0o777]);
    expect(Object.fromEntries(modes)).toEqual({ "test.db": 0o600, "test.db-journal": 0o600 });
  });
  await database.close();
});

test("names the file that is not a database", async () => {
  const path = `${temporaryFolder()}/notes.txt`;
  writeFileSync(path, "These are notes.\n".repeat(100));
  await expect(openStore(`file:${path}`)).rejects.toThrow(/notes\.txt: .*not a database/);
});

test("says which URLs it takes, without repeating a password", async () => {
  await expect(openStore("mysql://me:hunter2@localhost/db")).rejects.toMatchObject({
    message: "DATABASE_URL must be file:PATH or postgresql://USER:PASSWORD@HOST:PORT/DATABASE.",
  });
});

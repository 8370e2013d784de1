import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect as connectSocket, createServer, type Socket } from "node:net";
import { asStoreError, connect, openStore } from "../../src/store/index.js";
import { locateDatabase } from "../../src/store/location.js";
import { runProgram } from "../support/command.js";
import { cleanUpLater, describeOnEachDatabase, storeAt, temporaryDatabase } from "../support/databases.js";

const ethanol = { inchiKey: "ETHANOL", smiles: "CCO", payload: "{}" };
const pathOf = (url: string) => url.slice("file:".length);

async function rawDatabase(url: string) {
  const database = await connect(locateDatabase(url));
  cleanUpLater(() => database.close());
  return database;
}

describeOnEachDatabase("a database that others use", (provider) => {
  test("is refused and left alone if it holds only another application's tables", async () => {
    const url = await temporaryDatabase(provider);
    const theirs = await rawDatabase(url);
    await theirs.prisma.$executeRaw`CREATE TABLE "_Migration" ("revision" INTEGER)`;
    await theirs.prisma.$executeRaw`CREATE TABLE "Tenant" ("id" INTEGER)`;
    await expect(openStore(url)).rejects.toThrow(
      /another application's tables, such as "(Tenant|_Migration)"/,
    );
    expect(await theirs.tables()).toHaveLength(2);
  });

  test("still opens when other tables have been added beside ours", async () => {
    const url = await temporaryDatabase(provider);
    await (await storeAt(url)).cache.write("local", "v1", [ethanol]);
    await (
      await rawDatabase(url)
    ).prisma.$executeRaw`CREATE TABLE "notes" ("id" INTEGER)`;
    expect(await (await storeAt(url)).cache.count()).toBe(1);
  });

  if (provider === "sqlite") return;

  test("gives each ?schema= its own tables and its own queue", async () => {
    const url = await temporaryDatabase(provider);
    const theirs = await rawDatabase(url);
    await theirs.prisma.$executeRaw`CREATE TABLE "orders" ("id" INTEGER)`;
    await expect(openStore(`${url}?schema=public`)).rejects.toThrow("another application's");
    await expect(openStore(`${url}?schema=a"b`)).rejects.toThrow("letters, digits and underscores");

    const [first, second] = [await storeAt(`${url}?schema=First`), await storeAt(`${url}?schema=second`)];
    await first.cache.write("local", "v1", [ethanol]);
    expect([await first.cache.count(), await second.cache.count()]).toEqual([1, 0]);
    const id = await first.jobs.begin("local", "");
    await first.jobs.append(id, [{ first: 0, size: 1, content: "" }]);
    await first.jobs.release(id, { total: 1, settings: "", modelVersion: "" });
    expect(await (await second.jobs.queue()).take()).toBeUndefined();
    expect(await (await first.jobs.queue()).take()).toMatchObject({ jobId: id });
    expect((await theirs.tables()).filter(({ isVisible }) => isVisible)).toMatchObject([{ name: "orders" }]);
  });

  test("fails a ping when it is frozen, and an idle queue when it is gone", async () => {
    const url = new URL(await temporaryDatabase(provider));
    const { hostname, port } = url;
    const sockets: Socket[] = [];
    const relay = createServer((client) => {
      const server = connectSocket(Number(port), hostname);
      for (const socket of [client, server]) sockets.push(socket.on("error", () => {}));
      client.pipe(server).pipe(client);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    url.host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
    const store = await storeAt(url.href);
    const queue = await store.jobs.queue();

    for (const socket of sockets) socket.unpipe();
    await expect(store.ping()).rejects.toMatchObject({ code: "DATABASE_UNAVAILABLE" });
    relay.close();
    for (const socket of sockets) socket.destroy();
    expect((await queue.take().catch(asStoreError)).code).toBe("DATABASE_UNAVAILABLE");
  });
});

test("another application's SQLite file keeps every byte, its journal mode included", async () => {
  const path = pathOf(await temporaryDatabase());
  const create = `const file = new (require("node:sqlite").DatabaseSync)(process.argv[1]);
    file.exec("PRAGMA journal_mode = WAL; CREATE TABLE orders (id)"); file.close()`;
  await runProgram(process.execPath, ["-e", create, path]);
  const before = readFileSync(path);
  await expect(openStore(`file:${path}`)).rejects.toThrow('"orders"');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("while a write waits for SQLite's lock, this thread runs and reads are answered", async () => {
  const url = await temporaryDatabase();
  const store = await storeAt(url);
  const { key } = await store.keys.create("local");
  await store.cache.write("local", "v1", [ethanol]);
  let waiting;
  let isWritten = false;
  await (
    await rawDatabase(url)
  ).prisma.$transaction(async () => {
    waiting = store.cache
      .write("local", "v1", [{ ...ethanol, inchiKey: "LATER" }])
      .then(() => (isWritten = true));
    expect((await store.cache.read("local", "v1", ["ETHANOL"])).size).toBe(1);
    expect(await store.keys.holderOf(key)).toMatchObject({ tenantId: "local" });
    expect(await store.tenants.list()).toHaveLength(2);
    await store.ping();
    expect(isWritten).toBe(false);
  });
  await waiting;
  expect(await store.cache.count()).toBe(2);
});

test("pruning gives the room back to the disk", async () => {
  const url = await temporaryDatabase();
  const { cache } = await storeAt(url);
  await cache.write("local", "v1", [{ ...ethanol, payload: "x".repeat(2_000_000) }]);
  expect(statSync(pathOf(url)).size).toBeGreaterThan(2_000_000);
  await cache.prune({});
  expect(statSync(pathOf(url)).size).toBeLessThan(500_000);
});

test("damage that shows only later is named to the operator, and no path to a caller", async () => {
  const url = await temporaryDatabase();
  const first = await openStore(url);
  const rows = Array.from({ length: 500 }, (_, n) => ({
    ...ethanol,
    inchiKey: `K${n}`,
    payload: "x".repeat(1000),
  }));
  await first.cache.write("local", "v1", rows);
  await first.close();
  const bytes = readFileSync(pathOf(url));
  writeFileSync(pathOf(url), bytes.fill(255, bytes.length - 200_000));

  const { cache } = await storeAt(url);
  const keys = rows.map(({ inchiKey }) => inchiKey);
  for (const use of [() => cache.read("local", "v1", keys), () => cache.prune({})]) {
    expect(await use().catch(asStoreError)).toMatchObject({
      code: "DATABASE_DAMAGED",
      message: expect.not.stringContaining("test.db"),
      forOperator: expect.stringMatching(/test\.db: it is damaged .* Restore a backup/),
    });
  }
});

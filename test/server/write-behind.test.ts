import { smallAcid } from "../../bench/support/molecules.js";
import { inSlices } from "../../src/server/sliced-cache.js";
import { WriteBehind } from "../../src/server/write-behind.js";
import { connect } from "../../src/store/index.js";
import { locateDatabase } from "../../src/store/location.js";
import { cleanUpLater, temporaryStore } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";

const parents = (count) =>
  Array.from({ length: count }, (_, n) => ({ inchiKey: `K${n}`, smiles: smallAcid(n), payload: `${n}` }));

/** A cache that holds `stored`, and whose writes end only when they are told to. */
function stalled(stored = []) {
  const [writes, lost] = [[], []];
  const cache = new WriteBehind(
    {
      read: async () => new Map(stored),
      write: () => new Promise((resolve, reject) => writes.push({ resolve, reject })),
    },
    (error) => lost.push(error),
  );
  return { cache, writes, lost };
}

test("under SQLite's lock a new molecule is answered, its keys work for its tenant alone, and it is stored later", async () => {
  const { ask, clientFor, databaseUrl, store } = await temporaryServer();
  const rival = await clientFor("rival");
  const holder = await connect(locateDatabase(databaseUrl));
  cleanUpLater(() => holder.close());
  const lookUp = `{ moleculesByInchiKey(inchiKeys: ["QTBSBXVTEAMEQO-UHFFFAOYSA-N", "VMHLLURERBWHNL-UHFFFAOYSA-M"]) { smiles } }`;
  await holder.prisma.$transaction(async () => {
    const { data } = await ask(`{ molecule(structure: "CC(=O)[O-].[Na+]") { smiles } }`);
    expect(data.molecule).toEqual({ smiles: "CC(=O)O" });
    expect((await ask(lookUp)).data.moleculesByInchiKey).toEqual([data.molecule, data.molecule]);
    expect((await rival(lookUp)).data.moleculesByInchiKey).toEqual([null, null]);
    expect(await store.cache.count()).toBe(0);
  });
  await store.cache.write("local", "v1", parents(1));
  expect(await store.cache.count()).toBe(2);
});

test("a write that waits hides another model's row, and comes after an earlier parent of its key", async () => {
  const row = (smiles, payload) => ({ inchiKey: "K0", smiles, payload, drawing: null });
  const { cache } = stalled([["K0", [row("old", null), row("first", "1")]]]);
  await cache.write("acme", "v1", parents(1));
  expect((await cache.read("acme", "v1", ["K0"])).get("K0")).toEqual([
    row("first", "1"),
    row(smallAcid(0), "0"),
  ]);
});

test("an early failure is the caller's, and a late one is reported and forgotten", async () => {
  const { cache, writes, lost } = stalled();
  const early = cache.write("acme", "v1", parents(1));
  writes[0].reject(new Error("full"));
  await expect(early).rejects.toThrow("full");

  await cache.write("acme", "v1", parents(1));
  writes[1].reject("busy");
  await cache.flush();
  expect([lost, (await cache.read("acme", "v1", ["K0"])).size]).toEqual([["busy"], 0]);
});

test("a large write waits, and so does a tenant with a backlog", async () => {
  const { cache } = stalled();
  await Promise.all(Array.from({ length: 32 }, () => cache.write("acme", "v1", parents(32))));
  const ends = (tenant, count) => cache.write(tenant, "v1", parents(count)).then(() => `${tenant} ${count}`);
  expect(await Promise.race([ends("acme", 1), ends("rival", 33), ends("rival", 1)])).toBe("rival 1");
});

test("slices lose nothing", async () => {
  const cache = inSlices((await temporaryStore("sqlite")).cache);
  const rows = parents(600);
  await cache.write("local", "v1", rows);
  const found = await cache.read(
    "local",
    "v1",
    rows.map(({ inchiKey }) => inchiKey),
  );
  expect([...found.values()].flat()).toMatchObject(rows);
});

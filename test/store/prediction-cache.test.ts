import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { LOCAL_TENANT, openStore, PUBLIC_TENANT, type Store } from "../../src/store/index.js";
import {
  cleanUpLater,
  describeOnEachDatabase,
  storeAt,
  temporaryDatabase,
  temporaryStore,
} from "../support/databases.js";

const ACID = "QTBSBXVTEAMEQO-UHFFFAOYSA-N";
const SALT = "VMHLLURERBWHNL-UHFFFAOYSA-M";
const ION = "QTBSBXVTEAMEQO-UHFFFAOYSA-M";
const acetic = { inchiKey: ACID, smiles: "CC(=O)O", payload: '{"h":[4.76]}', drawing: null };
const many = (count) =>
  Array.from({ length: count }, (_, n) => ({ ...acetic, inchiKey: `K${n}`, aliases: [`A${n}`] }));

describeOnEachDatabase("the prediction cache", (provider) => {
  let store: Store;
  let acme: string;
  let rival: string;
  const read = async (tenant, keys, version = "v1") =>
    Object.fromEntries(
      [...(await store.cache.read(tenant, version, keys))].map(([key, [first]]) => [key, first]),
    );

  beforeAll(async () => {
    store = await temporaryStore(provider);
    acme = await store.tenants.ensure("acme");
    rival = await store.tenants.ensure("rival");
  });
  beforeEach(() => store.cache.prune({}));

  test("finds a molecule by its parent's key and by the key of the salt that was sent", async () => {
    await store.cache.write(acme, "v1", [{ ...acetic, aliases: [SALT, ACID] }]);
    expect(await read(acme, [ACID, SALT, ION, SALT])).toEqual({ [ACID]: acetic, [SALT]: acetic });
  });

  test("soon stops finding a molecule that another process has pruned", async () => {
    const url = await temporaryDatabase(provider);
    const [server, command] = [await storeAt(url), await storeAt(url)];
    await command.cache.write(LOCAL_TENANT, "v1", [acetic]);
    expect((await server.cache.read(LOCAL_TENANT, "v1", [ACID])).size).toBe(1);
    await command.cache.prune({});
    await sleep(100);
    expect((await server.cache.read(LOCAL_TENANT, "v1", [ACID])).size).toBe(0);
  });

  test("finds a molecule by a spelling, with the latest drawing", async () => {
    for (const drawing of ["[0,1]", "[1,0]"]) {
      await store.cache.write(acme, "v1", [{ ...acetic, spellings: [{ key: "#ab", drawing }] }]);
      expect(await read(acme, ["#ab", ACID])).toEqual({ "#ab": { ...acetic, drawing }, [ACID]: acetic });
    }
    expect(await read(rival, ["#ab"])).toEqual({});
  });

  test("keeps the first prediction of a version, and adds the aliases of later writes", async () => {
    const later = { ...acetic, payload: "later" };
    await store.cache.write(acme, "v1", [acetic, { ...later, aliases: [SALT, SALT] }]);
    await store.cache.write(acme, "v1", [{ ...later, aliases: [ION] }]);
    expect(await read(acme, [SALT, ION])).toEqual({ [SALT]: acetic, [ION]: acetic });
  });

  test("after a model change gives the structure without the old numbers, and then the new ones", async () => {
    await store.cache.write(acme, "v1", [{ ...acetic, aliases: [SALT] }]);
    expect(await read(acme, [SALT], "v2")).toEqual({ [SALT]: { ...acetic, payload: null } });
    await store.cache.write(acme, "v2", [{ ...acetic, payload: "new" }]);
    expect(await read(acme, [SALT], "v2")).toEqual({ [SALT]: { ...acetic, payload: "new" } });
    expect(await store.cache.count()).toBe(1);
  });

  test("keeps each parent of one InChIKey, and the key goes on standing for the first", async () => {
    const [e, z] = ["C/C(N)=N\\O", "C/C(N)=N/O"].map((smiles) => ({ ...acetic, smiles, payload: smiles }));
    await store.cache.write(acme, "v1", [e]);
    await sleep(2);
    await store.cache.write(acme, "v1", [z]);
    expect((await store.cache.read(acme, "v1", [ACID])).get(ACID)).toEqual([e, z]);
    await store.cache.write(acme, "v2", [z]);
    expect((await store.cache.read(acme, "v2", [ACID])).get(ACID)).toEqual([z]);
  });

  test("hides a tenant's keys from others, even the salt of a parent that both have sent", async () => {
    await store.cache.write(acme, "v1", [{ ...acetic, aliases: [SALT] }]);
    expect(await read(rival, [ACID, SALT])).toEqual({});
    await store.cache.write(rival, "v1", [acetic]);
    expect(await read(rival, [ACID, SALT])).toEqual({ [ACID]: acetic });
  });

  test("gives each of several reads at the same time its own keys, tenant and version", async () => {
    await store.cache.write(acme, "v1", [{ ...acetic, aliases: [SALT] }]);
    const reads = [read(acme, [ACID]), read(rival, [ACID]), read(acme, [SALT]), read(acme, [ACID], "v2")];
    expect(await Promise.all(reads)).toEqual([
      { [ACID]: acetic },
      {},
      { [SALT]: acetic },
      { [ACID]: { ...acetic, payload: null } },
    ]);
  });

  test("shows public molecules to everyone, and a tenant its own copy first", async () => {
    await store.cache.write(PUBLIC_TENANT, "v0", [{ ...acetic, aliases: [SALT] }]);
    await store.cache.write(acme, "v1", [acetic]);
    expect(await read(rival, [ACID, SALT], "v0")).toEqual({ [ACID]: acetic, [SALT]: acetic });
    expect(await read(acme, [ACID, SALT])).toEqual({ [ACID]: acetic, [SALT]: acetic });
  });

  test("returns any text as it was written, and finds nothing for any other key", () =>
    fc.assert(
      fc.property(fc.json({ stringUnit: "binary" }), fc.string({ unit: "binary" }), async (payload, junk) => {
        await store.cache.prune({});
        await store.cache.write(acme, "v1", [{ ...acetic, smiles: "C/C=C\\C", payload }]);
        expect(await read(acme, [junk, "\0", "' OR 1=1 --", ACID])).toEqual({
          [ACID]: { inchiKey: ACID, smiles: "C/C=C\\C", payload, drawing: null },
        });
      }),
      { seed: 1, numRuns: 25 },
    ));

  test("takes overlapping writes at the same time", async () => {
    const rows = many(300);
    await Promise.all([rows, rows.toReversed(), rows].map((batch) => store.cache.write(acme, "v1", batch)));
    expect(await store.cache.count()).toBe(300);
  });

  test("drops a tenant's oldest molecules past the limit, but none that were preloaded", async () => {
    const small = await openStore(await temporaryDatabase(provider), { cacheLimit: 10 });
    cleanUpLater(() => small.close());
    await small.cache.write(PUBLIC_TENANT, "v1", many(40).slice(20));
    for (const batch of [many(5), many(15).slice(5)]) {
      await small.cache.write(LOCAL_TENANT, "v1", batch);
      await sleep(2);
    }
    const keys = many(40).map(({ aliases }) => aliases[0]);
    const known = await small.cache.read(LOCAL_TENANT, "v1", keys);
    expect([...known.keys()]).toEqual([...keys.slice(5, 15), ...keys.slice(20)]);

    const spellings = keys.concat(keys.map((key) => `s${key}`)).map((key) => ({ key, drawing: "[]" }));
    await small.cache.prune({});
    await small.cache.write(LOCAL_TENANT, "v1", [{ ...acetic, spellings }]);
    expect(await small.cache.count()).toBe(0);
  });

  test("prunes by tenant and by age, across several batches", async () => {
    await store.cache.write(acme, "v1", many(4500));
    await store.cache.write(rival, "v1", many(2));
    expect(await store.cache.prune({ storedBefore: new Date(Date.now() - 600_000) })).toBe(0);
    expect(await store.cache.prune({ tenantId: acme, storedBefore: new Date(Date.now() + 1) })).toBe(4500);
    expect(await read(acme, ["K0", "A4499"])).toEqual({});
    expect(await store.cache.count()).toBe(2);
  });
});

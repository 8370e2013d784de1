import { jest } from "@jest/globals";
import { smallAcid } from "../../bench/support/molecules.js";
import { toPayload } from "../../src/prediction/record/payload.js";
import { Predictor } from "../../src/prediction/predictor.js";
import { LOCAL_TENANT, PUBLIC_TENANT } from "../../src/store/index.js";
import { cleanUpLater, describeOnEachDatabase, temporaryStore } from "../support/databases.js";

const ACETIC_ACID = "QTBSBXVTEAMEQO-UHFFFAOYSA-N";
const SODIUM_ACETATE = "VMHLLURERBWHNL-UHFFFAOYSA-M";
const PHENOL = "ISWSIDIOOBJBQZ-UHFFFAOYSA-N";
const PYRIDINE = "JUJWROOIHBZHMG-UHFFFAOYSA-N";

describeOnEachDatabase("the predictor", (provider) => {
  let store;
  let predictor;
  let run;

  function start() {
    const started = new Predictor({ cache: store.cache, workers: 1 });
    cleanUpLater(() => started.close());
    return started;
  }
  const inputsOf = (task) => run.mock.calls.filter(([name]) => name === task).flatMap(([, inputs]) => inputs);

  beforeAll(async () => {
    store = await temporaryStore(provider);
    predictor = start();
  });
  beforeEach(() => (run = jest.spyOn(predictor.pool, "run")));
  afterEach(() => jest.restoreAllMocks());

  test("reads the cache once for a batch, and a bad molecule fails alone", async () => {
    const read = jest.spyOn(store.cache, "read");
    const results = await predictor.predict(LOCAL_TENANT, ["CCN", "C(C", "NCC", "CCS"]);
    expect(results.map((result) => result.smiles ?? result.code)).toEqual([
      "CCN",
      "INVALID_STRUCTURE",
      "CCN",
      "CCS",
    ]);
    expect(read).toHaveBeenCalledTimes(1);
    expect(inputsOf("predict")).toHaveLength(2);
  });

  test("computes a new molecule once for concurrent callers, each with its own atom numbers", async () => {
    const results = await Promise.all(
      ["NCCCC", "CCCCN", "C(N)CCC"].map((smiles) => predictor.predict(LOCAL_TENANT, [smiles])),
    );
    expect(inputsOf("predict")).toHaveLength(1);
    expect(results.map(([molecule]) => molecule.sites[0].atomIndex)).toEqual([0, 4, 1]);
  });

  test("finishes a molecule that a caller who has left was computing for it too", async () => {
    let trips = 0;
    const leaving = predictor.onBehalfOf({ tenantId: LOCAL_TENANT, hasLeft: () => trips > 0 });
    const read = store.cache.read.bind(store.cache);
    // Both callers reach the workers together, when the first has left.
    const rows = read(LOCAL_TENANT, "none", []);
    const bothWaiting = new Promise((resolve) =>
      jest.spyOn(store.cache, "read").mockImplementation(() => {
        if (++trips === 2) resolve(rows);
        return bothWaiting;
      }),
    );
    const results = await Promise.allSettled(
      [leaving, predictor].map((each) => each.predict(LOCAL_TENANT, ["NCCCCCI"])),
    );
    expect(results).toMatchObject([{ reason: { code: "ABANDONED" } }, { value: [{ smiles: "NCCCCCI" }] }]);
  });

  test("finds a molecule by its parent's key and by the salt's, also when the parent came first", async () => {
    await predictor.predict(LOCAL_TENANT, ["CC(=O)O"]);
    const [salt] = await predictor.predict(LOCAL_TENANT, ["[Na+].[O-]C(C)=O"]);
    const restarted = start();
    const found = await restarted.lookUp(LOCAL_TENANT, [
      ACETIC_ACID,
      ` InChIKey=${SODIUM_ACETATE.toLowerCase()}`,
      "nonsense",
    ]);
    expect(found.map((molecule) => molecule?.record)).toEqual([salt.record, salt.record, undefined]);
    expect(restarted.pool.stats.workers).toBe(0);
  });

  test("writes nothing for a molecule that is already stored", async () => {
    await predictor.predict(LOCAL_TENANT, ["CC[NH2+]CC.[Cl-]"]);
    const write = jest.spyOn(store.cache, "write");
    await predictor.predict(LOCAL_TENANT, ["CC[NH2+]CC.[Cl-]", "CCNCC"]);
    expect(write.mock.calls.flatMap(([, , rows]) => rows)).toEqual([]);
  });

  test("answers a key from an older model with this model's numbers, and stores them", async () => {
    await store.cache.write(LOCAL_TENANT, "older", [
      { inchiKey: PHENOL, smiles: "Oc1ccccc1", payload: "{}" },
    ]);
    const [renewed] = await predictor.lookUp(LOCAL_TENANT, [PHENOL]);
    const restarted = start();
    const [stored] = await restarted.lookUp(LOCAL_TENANT, [PHENOL]);
    const [direct] = await predictor.predict(LOCAL_TENANT, ["c1ccccc1O"]);
    expect([renewed.record, stored.record]).toEqual([direct.record, direct.record]);
    expect(restarted.pool.stats.workers).toBe(0);
  });

  test("does not use a row that holds another parent under the same key", async () => {
    const write = jest.spyOn(store.cache, "write");
    const [other] = await predictor.predict(LOCAL_TENANT, ["CCCO"]);
    const [[, version]] = write.mock.calls;
    const row = { inchiKey: PYRIDINE, smiles: other.smiles, payload: toPayload(other.record) };
    await store.cache.write(LOCAL_TENANT, version, [row]);
    expect(await predictor.predict(LOCAL_TENANT, ["n1ccccc1"])).toMatchObject([{ smiles: "c1ccncc1" }]);
  });

  test("caches both of two parents that share an InChIKey", async () => {
    const isomers = ["C/C(N)=N/O", "C/C(N)=N\\O"];
    const first = [];
    for (const isomer of isomers) first.push(...(await predictor.predict(LOCAL_TENANT, [isomer], "bulk")));
    expect([first[0].inchiKey === first[1].inchiKey, first[0].smiles === first[1].smiles]).toEqual([
      true,
      false,
    ]);
    const restarted = start();
    const again = await restarted.predict(LOCAL_TENANT, isomers, "bulk");
    expect(again.map(({ smiles }) => smiles)).toEqual(first.map(({ smiles }) => smiles));
    expect(restarted.pool.stats.workers).toBe(0);
  });

  test("answers a key only for the tenant that sent it, or when it is public", async () => {
    const partner = await store.tenants.ensure("partner");
    const [own] = await predictor.predict(partner, ["NCCCl"]);
    const [open] = await predictor.predict(PUBLIC_TENANT, ["NCCBr"]);
    const known = async (tenantId) =>
      (await predictor.lookUp(tenantId, [own.inchiKey, open.inchiKey])).map(Boolean);
    expect([await known(partner), await known(LOCAL_TENANT)]).toEqual([
      [true, true],
      [false, true],
    ]);
  });

  test("stores a molecule again after the cache was pruned", async () => {
    const [molecule] = await predictor.predict(LOCAL_TENANT, ["NCCF"]);
    await store.cache.prune({});
    expect(await predictor.lookUp(LOCAL_TENANT, [molecule.inchiKey])).toEqual([null]);
    await predictor.predict(LOCAL_TENANT, ["NCCF"]);
    expect(await predictor.lookUp(LOCAL_TENANT, [molecule.inchiKey])).toMatchObject([
      { smiles: molecule.smiles },
    ]);
  });

  test("takes one trip once a tenant's molecules keep being new, with the same results", async () => {
    const tenant = await store.tenants.ensure("screening");
    await predictor.predict(
      tenant,
      Array.from({ length: 32 }, (_, number) => smallAcid(number)),
    );
    const structures = ["[Na+].[O-]C(=O)[C@@H](N)Cc1cnc[nH]1", "C(C", "Oc1ccccn1"];
    run.mockClear();
    const oneTrip = await predictor.predict(tenant, structures);
    expect(run.mock.calls.filter(([, inputs]) => inputs.length > 0)).toEqual([
      ["identifyAndPredict", structures, undefined],
    ]);
    const twoTrips = await predictor.predict(await store.tenants.ensure("newcomer"), structures);
    expect(inputsOf("predict")).toHaveLength(2);
    expect(oneTrip).toEqual(twoTrips);
    expect(await predictor.lookUp(tenant, [oneTrip[0].inchiKey])).toMatchObject([
      { smiles: oneTrip[0].smiles },
    ]);
  });

  test("gets the same microstates from a worker's analysis as from its own", async () => {
    const polyamine = `N${"CCCN".repeat(10)}C`;
    const [here, there] = await predictor.predict(LOCAL_TENANT, [polyamine, polyamine]);
    const { pKa, coupling } = here.record.energetics;
    const energies = { pKa: pKa.map((value, site) => value + site / 10), coupling };
    const shifted = there.withEnergies(energies);
    await predictor.analyse([there, shifted]);
    expect(inputsOf("analyse")).toHaveLength(2);
    expect(JSON.stringify(there.system.forms)).toBe(JSON.stringify(here.system.forms));
    expect(JSON.stringify(shifted.summary)).toBe(JSON.stringify(here.withEnergies(energies).summary));
  });
});

import { buildSchema } from "../../src/resolvers/build-schema.js";
import { ended, submit } from "../jobs/support.js";
import { describeOnEachDatabase } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";

const SECRET = "OC(=O)CC1CC1";
const SECRET_KEYS = ["KVVDRQDTODKIJD-UHFFFAOYSA-N", "KVVDRQDTODKIJD-UHFFFAOYSA-M"];
const MEASURED = '{ structure: "CCCN", pKa: 10.5, fromCharge: 1 }';
const LIPOPHILIC = '{ structure: "CCCN", logP: 0.5 }';
const FILE = `{ base64: "${btoa("smiles,pKa\nCCCN,10.5\n")}" }`;
const LIBRARY = "{ name size measurements { structure pKa } written { structure } }";
const MOLECULE =
  '{ smiles macroPKas { value } correction(library: "ours") { molecule { macroPKas { value } } } }';
const JOB = "{ status total results { structure } }";

/** Each reaches for the owner's data: the owner and a stranger must get different answers. */
const PRIVATE = {
  molecule: () => `molecule(structure: "${SECRET}") ${MOLECULE}`,
  molecules: () => `molecules(structures: ["${SECRET}"]) { molecule ${MOLECULE} }`,
  moleculeByInchiKey: () => `moleculeByInchiKey(inchiKey: "${SECRET_KEYS[0]}") { smiles }`,
  moleculesByInchiKey: () => `moleculesByInchiKey(inchiKeys: ${JSON.stringify(SECRET_KEYS)}) { smiles }`,
  evaluate: () => 'evaluate(input: { library: "ours" }) { count rmse }',
  libraries: () => `libraries ${LIBRARY}`,
  library: () => `library(name: "ours") { csv ... on Library ${LIBRARY} }`,
  job: (id) => `job(id: "${id}") ${JOB}`,
  jobs: () => `jobs ${JOB}`,
  jobCount: () => "jobCount",
  storage: () => "storage { usedBytes }",
  submitJob: () => 'submitJob(structures: ["CCO"], library: "ours") { total }',
  cancelJob: (id) => `cancelJob(id: "${id}") ${JOB}`,
  deleteJob: (id) => `deleteJob(id: "${id}")`,
  addMeasurements: () => `addMeasurements(library: "ours", measurements: [${MEASURED}]) ${LIBRARY}`,
  addLipophilicity: () => `addLipophilicity(library: "ours", measurements: [${LIPOPHILIC}]) ${LIBRARY}`,
  updateLipophilicity: () =>
    `updateLipophilicity(library: "ours", id: 1, measurement: ${LIPOPHILIC}) ${LIBRARY}`,
  importMeasurements: () => `importMeasurements(library: "ours", file: ${FILE}) ${LIBRARY}`,
  addDataset: () => `addDataset(library: "ours", dataset: "example") ${LIBRARY}`,
  updateMeasurement: () => `updateMeasurement(library: "ours", id: 1, measurement: ${MEASURED}) ${LIBRARY}`,
  deleteMeasurements: () => `deleteMeasurements(library: "ours", ids: [1]) ${LIBRARY}`,
  renameLibrary: () => `renameLibrary(name: "ours", newName: "mine") ${LIBRARY}`,
  deleteLibrary: () => 'deleteLibrary(name: "ours") { name size }',
};

/** These are the same for everyone. */
const PUBLIC = { model: () => "model { version }", datasets: () => "datasets { name size }" };

const schema = buildSchema();
const mutations = Object.keys(schema.getMutationType().getFields());

test("every query and mutation is checked here", () => {
  const fields = [...Object.keys(schema.getQueryType().getFields()), ...mutations];
  expect(Object.keys({ ...PRIVATE, ...PUBLIC }).sort()).toEqual(fields.sort());
});

describeOnEachDatabase("tenants are isolated", (provider) => {
  let server;
  let tenants = 0;
  const newTenant = () => server.clientFor(`tenant-${tenants++}`);
  const probe = (ask, name, jobId) =>
    ask(`${mutations.includes(name) ? "mutation" : "query"} { ${(PRIVATE[name] ?? PUBLIC[name])(jobId)} }`);
  const holdings = (ask) =>
    ask(`{ ${PRIVATE.libraries()} ${PRIVATE.jobs()} ${PRIVATE.moleculesByInchiKey()} }`);
  /** What a tenant was told while the server held nobody's data. */
  const whenEmpty = {};

  async function newOwner() {
    const owner = await newTenant();
    const measured = `{ structure: "${SECRET}", pKa: 3.21, fromCharge: 0 }`;
    await owner(`mutation { addMeasurements(library: "ours", measurements: [${measured}]) { size } }`);
    const jobId = await submit(owner, ["[O-]C(=O)CC1CC1.[Na+]", "[O-]C(=O)CC1CC1"]);
    await ended(owner, jobId);
    return { owner, jobId };
  }

  beforeAll(async () => {
    server = await temporaryServer(provider);
    await server.store.datasets.replace({ name: "open", credit: "", licence: "", sources: [] }, [
      { name: "", structure: "CCN", pKa: 10.7, fromCharge: 1 },
    ]);
    for (const name of Object.keys({ ...PRIVATE, ...PUBLIC })) {
      whenEmpty[name] = await probe(await newTenant(), name, crypto.randomUUID());
      await server.store.tenants.erase(`tenant-${tenants - 1}`);
    }
  });

  test.each(Object.keys({ ...PRIVATE, ...PUBLIC }))(
    "%s tells a stranger nothing, and changes nothing",
    async (name) => {
      const { owner, jobId } = await newOwner();
      const before = await holdings(owner);
      expect(await probe(await newTenant(), name, jobId)).toEqual(whenEmpty[name]);
      expect(await holdings(owner)).toEqual(before);

      const own = await probe(owner, name, jobId);
      expect(own.errors).toBeUndefined();
      (name in PRIVATE ? expect(own).not : expect(own)).toEqual(whenEmpty[name]);
    },
  );

  test("a job's routes answer only its owner, until the owner is erased", async () => {
    const { owner, jobId } = await newOwner();
    const name = `tenant-${tenants - 1}`;
    const tenantId = await server.store.tenants.idOf(name);
    const statuses = (ask) =>
      Promise.all(
        [
          ask.send(`/jobs/${jobId}`),
          ask.send(`/jobs/${jobId}/results`),
          ask.send(`/jobs/${jobId}/forms`),
          ask.send("/jobs?library=ours", "CCO"),
        ].map(async (response) => (await response).status),
      );
    expect(await statuses(await newTenant())).toEqual([404, 404, 404, 404]);
    expect(await statuses(server.ask)).toEqual([404, 404, 404, 404]);
    expect(await statuses(owner)).toEqual([200, 200, 200, 202]);
    await server.store.tenants.erase(name);
    expect(await server.store.jobs.find(tenantId, jobId)).toBeUndefined();
  });
});

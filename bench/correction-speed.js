// CPU time of a correction against libraries of growing size. Usage: node bench/correction-speed.js [SIZE...]
// Predicting 100,000 molecules takes minutes, so each library repeats 500 real profiles under new identities.
// That is the harder case for the search: every site has many equals.
import { LibraryEditor } from "../dist/correction/library-editor.js";
import { openCorrector } from "../dist/correction/open-corrector.js";
import { Predictor } from "../dist/prediction/predictor.js";
import { macroSteps } from "../dist/prediction/views/macro-step.js";
import { LOCAL_TENANT, openStore } from "../dist/store/index.js";
import { drugLike } from "./support/molecules.js";
import { figure } from "./support/rows.js";
import { Sandbox } from "./support/sandbox.js";
import { cpuSeconds } from "./support/usage.js";

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 1000, 100_000];
const [DISTINCT, ASKED, WARM_UP] = [500, 200, 100];
const VALUES = "macroPKas { value }";

/** Of a process and its workers. @param {number} pid @param {() => Promise<unknown>} work */
async function cpuMilliseconds(pid, work) {
  const start = cpuSeconds(pid);
  await work();
  return 1000 * (cpuSeconds(pid) - start);
}

/** @template T @param {T[]} items @param {number} pid @param {(item: T) => Promise<unknown>} work */
async function oneAtATime(items, pid, work) {
  for (const item of items.slice(0, WARM_UP)) await work(item);
  const timed = items.slice(WARM_UP);
  const total = await cpuMilliseconds(pid, async () => {
    for (const item of timed) await work(item);
  });
  return total / timed.length;
}

await Sandbox.use("sqlite", async (sandbox) => {
  const store = await openStore(sandbox.databaseUrl);
  const predictor = new Predictor({ cache: store.cache, workers: 1 });
  const services = { predictor, store };
  try {
    const structures = drugLike(DISTINCT + WARM_UP + ASKED);
    const predictions = (await predictor.predict(LOCAL_TENANT, structures, "bulk")).flatMap((each) =>
      each instanceof Error ? [] : [each],
    );
    const asked = predictions.slice(-WARM_UP - ASKED);
    const measurements = predictions.slice(0, DISTINCT).flatMap((molecule, position) => {
      const [{ smiles }, steps] = [molecule, macroSteps(molecule)];
      const step = steps[position % steps.length];
      return step
        ? [{ structure: smiles, pKa: step.value + Math.sin(position), fromCharge: step.fromCharge }]
        : [];
    });
    const editor = new LibraryEditor(services, LOCAL_TENANT);
    const adding = await cpuMilliseconds(process.pid, () => editor.add("seed", measurements));
    console.log(`Adding: ${figure(adding / measurements.length)} CPU ms per measurement\n`);
    const seeds = await store.libraries.measurements(await store.libraries.get(LOCAL_TENANT, "seed"), {});

    console.log("| Measurements | First use, s | One at a time, ms | In a batch, ms |\n|---|---|---|---|");
    for (const size of SIZES) {
      const name = String(size);
      const rows = Array.from({ length: size }, (_, record) => {
        const seed = seeds[record % seeds.length];
        const inchiKey = `${record}-COPY`;
        const parent = { inchiKey, smiles: `${seed.smiles} ${record}` };
        return { ...seed, ...parent, profile: JSON.stringify({ ...JSON.parse(seed.profile), parent }) };
      });
      await store.libraries.write(LOCAL_TENANT, name, async (_, nextId) =>
        rows.map((row, position) => ({ ...row, id: nextId + position, record: nextId + position })),
      );
      const opening = await cpuMilliseconds(process.pid, () => openCorrector(services, LOCAL_TENANT, name));
      const corrector = await openCorrector(services, LOCAL_TENANT, name);
      const single = await oneAtATime(asked, process.pid, (molecule) => corrector.correct([molecule]));
      const batch = (await cpuMilliseconds(process.pid, () => corrector.correct(asked))) / asked.length;
      console.log(`| ${[size, opening / 1000, single, batch].map(figure).join(" | ")} |`);
    }

    const { pid, client } = await sandbox.serve({ PROTOMER_WORKERS: "1" });
    /** @param {string} fields */
    const overHttp = (fields) =>
      oneAtATime(asked, pid, ({ smiles }) =>
        client.query(`query ($smiles: String!) { molecule(structure: $smiles) { ${fields} } }`, { smiles }),
      );
    await overHttp(VALUES);
    const plain = await overHttp(VALUES);
    const corrected = await overHttp(`correction(library: "${SIZES[0]}") { molecule { ${VALUES} } }`);
    console.log(
      `\nOver HTTP: ${figure(plain)} CPU ms a request, and ${figure(corrected)} corrected by ${SIZES[0]}`,
    );
  } finally {
    await predictor.close();
    await store.close();
  }
});

// Molecules that the cache has never held, through each interface.
import { batchesOf, inLanes } from "../support/client.js";
import { peptide, polyprotic } from "../support/molecules.js";
import { onCores, timeOnFile, timeOnOne } from "../support/programs.js";
import { checkFailures, figure, LARGE_FILE, predict, SMALL_FILE, USUAL_FIELDS } from "../support/rows.js";
import { PROTOMER, Sandbox } from "../support/sandbox.js";
import { cpuSeconds, megabytes, milliseconds, quantile } from "../support/usage.js";

/** @import { CommandFor } from "../support/programs.js" */
/** @import { Row, Run } from "../support/rows.js" */
/** @typedef {{ perCpuSecond: number, perSecond: number }} Rates */

/** The compiler has done half of its work by then, and nearly all by WARM. */
const WARM_UP = 2000;
const WARM = 12_000;
const TIMED = 4000;

/** @param {number} pid @param {() => Promise<unknown>} work @returns {Promise<Rates>} */
async function serverRates(pid, work) {
  const cpu = cpuSeconds(pid);
  const ms = await milliseconds(work);
  return { perCpuSecond: TIMED / (cpuSeconds(pid) - cpu), perSecond: (1000 * TIMED) / ms };
}

/** @param {Pick<Rates, "perCpuSecond">} rates @param {Run} run */
function cpuRate({ perCpuSecond }, { dimorphiteRates }, fileSize = LARGE_FILE) {
  const peer = dimorphiteRates?.[fileSize];
  return `${figure(perCpuSecond)} per CPU-second${peer ? `, ${(perCpuSecond / peer).toFixed(1)}× Dimorphite-DL` : ""}`;
}

/** @type {Row} */
export function http(run) {
  return Sandbox.use("sqlite", async (sandbox) => {
    const { client, pid } = await sandbox.serve({}, onCores(2));
    let memory = 0;
    /** @param {string[]} molecules */
    const send = (molecules) => inLanes(batchesOf(molecules, 200), 2, (all) => predict(client, all));
    await send(run.molecules.slice(0, WARM_UP));
    const sampling = setInterval(() => (memory = Math.max(memory, megabytes(pid))), 500);
    const timed = run.molecules.slice(WARM_UP, WARM_UP + TIMED);
    const rates = await serverRates(pid, () => send(timed)).finally(() => clearInterval(sampling));
    await send(run.molecules.slice(WARM_UP + TIMED, WARM));
    const later = await serverRates(pid, () => send(run.molecules.slice(WARM, WARM + TIMED)));
    const times = [];
    for (const one of run.molecules.slice(-500)) times.push(await milliseconds(() => predict(client, [one])));
    return [
      ["New molecules through HTTP, after 2,000", cpuRate(rates, run)],
      ["The same after 12,000", cpuRate(later, run), "2×"],
      ["Memory meanwhile, server and two workers", `${figure(memory)} MB`, "under 500 MB"],
      ["One new molecule through HTTP", `median ${figure(quantile(times, 0.5))} ms`, "under 10 ms"],
    ];
  });
}

/** @type {Row} */
export async function file(run) {
  /** @param {Sandbox} sandbox @param {string[]} options @returns {CommandFor} */
  const protonate =
    ({ databaseUrl }, ...options) =>
    (input, output) => [
      ...["env", `DATABASE_URL=${databaseUrl}`, ...onCores(2), process.execPath, PROTOMER],
      ...["protonate", input, "--output", output, ...options],
    ];
  /** @param {number} count @param {string[]} options */
  const rate = (count, ...options) =>
    Sandbox.use("sqlite", async (sandbox) => {
      const { cpu } = timeOnFile(
        sandbox.folder,
        run.molecules.slice(0, count),
        protonate(sandbox, ...options),
      );
      return cpuRate({ perCpuSecond: count / cpu }, run, count);
    });
  const one = await Sandbox.use("sqlite", async (sandbox) =>
    timeOnOne(sandbox.folder, run.molecules, protonate(sandbox)),
  );
  return [
    ["`protonate` on one new molecule", `${figure(one.wall)} s, ${figure(one.cpu)} CPU-seconds`, "0.6 s"],
    ["On 2,000", await rate(SMALL_FILE), "1×"],
    ["On 20,000", await rate(LARGE_FILE), "2×"],
    ["On 20,000 with `--no-cache`", await rate(LARGE_FILE, "--no-cache"), "3×"],
  ];
}

/** @type {Row} */
export function job(run) {
  return Sandbox.use("sqlite", async (sandbox) => {
    const { client, pid } = await sandbox.serve({}, onCores(2));
    /** @param {string[]} molecules */
    const uploadAndDownload = async (molecules) => {
      const id = await client.upload(molecules);
      checkFailures((await client.untilDone(id)).failed, molecules.length);
      await client.send(`/jobs/${id}/results`);
    };
    await uploadAndDownload(run.molecules.slice(0, WARM));
    const rates = await serverRates(pid, () => uploadAndDownload(run.molecules.slice(WARM, WARM + TIMED)));
    return [
      [
        "New molecules as a job, after 12,000",
        `${cpuRate(rates, run)}; ${figure(rates.perSecond)} a second`,
        "2×",
      ],
    ];
  });
}

/** @type {Row} */
export function large() {
  return Sandbox.use("sqlite", async (sandbox) => {
    const { client } = await sandbox.serve();
    const fields = `${USUAL_FIELDS} sites { atomIndex } warnings { code }`;
    /** @param {(seed: number) => string} structureOf */
    const time = async (structureOf) => {
      const [times, sites] = /** @type {number[][]} */ ([[], []]);
      let approximated = 0;
      for (let seed = 1; seed <= 11; seed++) {
        const start = performance.now();
        const [molecule] = await predict(client, [structureOf(seed)], fields);
        times.push(performance.now() - start);
        sites.push(molecule.sites.length);
        if (JSON.stringify(molecule.warnings).includes("APPROXIMATED")) approximated++;
      }
      const exact = `${times.length - approximated} of ${times.length} exact`;
      return `median ${figure(quantile(times, 0.5))} ms (${quantile(sites, 0.5)} active sites; ${exact})`;
    };
    return [
      ["A molecule with 20 sites", await time((seed) => polyprotic(20, seed)), "under 100 ms, exact"],
      ["A peptide of 30 residues", await time((seed) => peptide(30, seed)), "under 500 ms"],
    ];
  });
}

/** @type {Row} */
export async function start({ molecules }) {
  const times = [];
  for (const structure of molecules.slice(0, 3)) {
    const firstAnswer = async (/** @type {Sandbox} */ sandbox) =>
      predict((await sandbox.serve()).client, [structure]);
    times.push(await Sandbox.use("sqlite", (sandbox) => milliseconds(() => firstAnswer(sandbox))));
  }
  return [
    [
      "Start to first answer, on a new database",
      `median ${figure(quantile(times, 0.5) / 1000)} s`,
      "under 2 s",
    ],
  ];
}

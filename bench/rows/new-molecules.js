// Molecules that the cache has never held, through each interface.
import { readFileSync } from "node:fs";
import { batchesOf, inLanes } from "../support/client.js";
import { peptide, polyprotic } from "../support/molecules.js";
import { fileRates, onCores } from "../support/programs.js";
import { checkFailures, figure, predict, USUAL_FIELDS } from "../support/rows.js";
import { PROTOMER, Sandbox } from "../support/sandbox.js";
import { cpuSeconds, megabytes, milliseconds, quantile } from "../support/usage.js";

/** @import { Row, Run } from "../support/rows.js" */
/** @typedef {{ perCpuSecond: number, perSecond: number }} Rates */

/** The compiler has done half of its work by then, and nearly all by LONG_RUN. */
const WARM_UP = 2000;
const LONG_RUN = 19_000;
const TIMED = 4000;

/** @param {number} pid @param {() => Promise<unknown>} work @returns {Promise<Rates>} */
async function serverRates(pid, work) {
  const cpu = cpuSeconds(pid);
  const ms = await milliseconds(work);
  return { perCpuSecond: TIMED / (cpuSeconds(pid) - cpu), perSecond: (1000 * TIMED) / ms };
}

/** @param {Rates} rates @param {Run} run */
function cpuRate({ perCpuSecond }, { dimorphiteRate }) {
  const ratio = dimorphiteRate ? `, ${(perCpuSecond / dimorphiteRate).toFixed(1)}× Dimorphite-DL` : "";
  return `${figure(perCpuSecond)} per CPU-second${ratio}`;
}

/** @param {string} work @param {(sandbox: Sandbox, cores: number) => Promise<Rates>} measure @param {Run} run */
async function onOneAndTwoCores(work, measure, run) {
  const one = await Sandbox.use("sqlite", (sandbox) => measure(sandbox, 1));
  const two = await Sandbox.use("sqlite", (sandbox) => measure(sandbox, 2));
  const gain = `${figure(two.perSecond)} per second, ${(two.perSecond / one.perSecond).toFixed(2)}× one core`;
  return /** @type {import("../support/rows.js").Line[]} */ ([
    [`New molecules ${work}, one core`, cpuRate(one, run), "no slower than HTTP"],
    [`New molecules ${work}, two cores`, gain, "1.7×"],
  ]);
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
    await send(run.molecules.slice(WARM_UP + TIMED, LONG_RUN));
    const later = await serverRates(pid, () => send(run.molecules.slice(LONG_RUN, LONG_RUN + TIMED)));
    const times = [];
    for (const one of run.molecules.slice(-500)) times.push(await milliseconds(() => predict(client, [one])));
    return [
      ["New molecules through HTTP, after 2,000", cpuRate(rates, run), "2× Dimorphite-DL"],
      ["The same after 19,000", cpuRate(later, run), "2× Dimorphite-DL"],
      ["Memory meanwhile, server and two workers", `${figure(memory)} MB`, "under 500 MB"],
      ["One new molecule through HTTP", `median ${figure(quantile(times, 0.5))} ms`, "under 10 ms"],
    ];
  });
}

/** @type {Row} */
export function file(run) {
  /** @param {Sandbox} sandbox @param {number} cores */
  const measure = async ({ folder }, cores) =>
    fileRates(
      folder,
      run.molecules.slice(0, WARM_UP + TIMED),
      WARM_UP,
      (input, output) => [
        ...["env", `DATABASE_URL=file:${input}.db`, ...onCores(cores), process.execPath, PROTOMER],
        ...["predict", input, "--format", "csv", "--output", output],
      ],
      (output, count) =>
        checkFailures(
          count - (readFileSync(output, "utf8").match(/[A-Z]{14}-[A-Z]{10}-/g)?.length ?? 0),
          count,
        ),
    );
  return onOneAndTwoCores("from a file", measure, run);
}

/** @type {Row} */
export function job(run) {
  /** @param {Sandbox} sandbox @param {number} cores */
  const measure = async (sandbox, cores) => {
    const { client, pid } = await sandbox.serve({}, onCores(cores));
    /** @param {string[]} molecules */
    const uploadAndDownload = async (molecules) => {
      const id = await client.upload(molecules);
      checkFailures((await client.untilDone(id)).failed, molecules.length);
      await client.send(`/jobs/${id}/results`);
    };
    await uploadAndDownload(run.molecules.slice(0, WARM_UP));
    return serverRates(pid, () => uploadAndDownload(run.molecules.slice(WARM_UP, WARM_UP + TIMED)));
  };
  return onOneAndTwoCores("as a job", measure, run);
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

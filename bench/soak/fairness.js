// While one tenant does its worst with allowed requests, another's small ones stay quick.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../support/client.js";
import { drugLike } from "../support/molecules.js";
import { milliseconds, quantile } from "../support/usage.js";
import { LOADS, predict } from "./loads.js";

/** @import { Sandbox } from "../support/sandbox.js" */

const LIMITS_MS = { lookup: 25, newMolecule: 250 };
/** Expected failures: a rollback journal shuts readers out for the whole of a large commit. */
const SLOW_ON_SQLITE = ["import"];
const LOOKUP = `query ($key: String!) { moleculeByInchiKey(inchiKey: $key) { smiles macroPKas { value } } }`;

/** Milliseconds of each call of `work`, until `signal`. @param {AbortSignal} signal @param {number} pause @param {() => Promise<unknown>} work */
async function timeUntil(signal, pause, work) {
  const times = [];
  for (; !signal.aborted; await sleep(pause)) times.push(await milliseconds(work));
  return times;
}

/** @param {Sandbox} sandbox @param {{ seconds: number, loads?: string[] }} options */
export async function fairness(sandbox, { seconds, loads = Object.keys(LOADS) }) {
  const { client } = await sandbox.serve({ PROTOMER_REQUESTS_PER_MINUTE: "1000000" });
  const clientOf = async (/** @type {string} */ tenant) =>
    new Client(client.url, await sandbox.run("keys", "create", "--tenant", tenant));
  const [busy, other, operator] = [await clientOf("busy"), await clientOf("other"), await clientOf("local")];
  const cached = drugLike(1000);
  // This also starts and warms the workers.
  await predict(busy, cached);
  const key = (await predict(other, ["NCC(=O)O"])).data.molecules[0].molecule.inchiKey;
  const lookUp = async () => assert.ok((await other.query(LOOKUP, { key })).moleculeByInchiKey);
  for (let round = 0; round < 100; round++) await lookUp();
  const unseen = drugLike(10_000, 2);
  const predictNew = async () =>
    assert.ok((await predict(other, unseen.splice(-1))).data.molecules[0].molecule);

  let hasFailed = false;
  for (const name of loads) {
    const done = new AbortController();
    const until = AbortSignal.timeout(1000 * seconds);
    const scene = { sandbox, busy, operator, cached, until };
    const [outcome, lookups, predictions] = await Promise.all([
      LOADS[name](scene)
        .catch((error) => ((hasFailed = true), `FAILED: ${error.message}`))
        .finally(() => done.abort()),
      timeUntil(done.signal, 3, lookUp),
      timeUntil(done.signal, 100, predictNew),
    ]);
    const [lookup, newMolecule] = [quantile(lookups, 0.99), quantile(predictions, 0.99)];
    const isSlow = lookup > LIMITS_MS.lookup || newMolecule > LIMITS_MS.newMolecule;
    const isExpected = !sandbox.postgres && SLOW_ON_SQLITE.includes(name);
    hasFailed ||= isSlow && !isExpected;
    const verdict = isSlow ? `TOO SLOW${isExpected ? ", as expected" : ""}: ` : "";
    console.log(
      `  ${name}: ${verdict}p99 of ${lookups.length} lookups ${lookup.toFixed(1)} ms ` +
        `(longest ${Math.max(...lookups).toFixed(0)}), ` +
        `of ${predictions.length} new molecules ${newMolecule.toFixed(0)} ms; ${outcome}`,
    );
  }
  assert.ok(!hasFailed, "see the loads above");
  return `no unexpected delay under the ${loads.length} loads above`;
}

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { batchesOf, inLanes } from "../support/client.js";
import { chooser, smallAcid, tinyAmine } from "../support/molecules.js";
import { cpuSeconds, megabytes, quantile } from "../support/usage.js";

const PREDICT = `query ($all: [String!]!) { molecules(structures: $all) {
  molecule { inchiKey macroPKas { value } populations { microstate { smiles } } } } }`;
/** A leak of 600 bytes a molecule would pass this over 100,000 molecules. */
const MOST_GROWTH = 1.1;

/** The first two fifths fill the bounded caches. @param {import("../support/sandbox.js").Sandbox} sandbox @param {number} count */
export async function flatMemory(sandbox, count) {
  const { client, pid } = await sandbox.serve();
  const structures = Array.from({ length: count }, (_, number) => smallAcid(number));
  const keys = new Set();
  /** @type {number[]} */
  const medians = [];
  for (const fifth of batchesOf(structures, count / 5)) {
    /** @type {number[]} */
    const samples = [];
    await inLanes(batchesOf(fifth, 200), 2, async (all) => {
      for (const { molecule } of (await client.query(PREDICT, { all })).molecules)
        keys.add(molecule.inchiKey);
      samples.push(megabytes(pid));
    });
    medians.push(Math.round(quantile(samples, 0.5)));
  }
  assert.equal(keys.size, count);
  const summary = `${count} distinct molecules; median MB in each fifth: ${medians.join(", ")}`;
  assert.ok(medians[4] <= MOST_GROWTH * medians[2], summary);
  return summary;
}

/**
 * One job from upload to download. Its distinct molecules are spread evenly, among repeats of earlier ones.
 * @param {import("../support/sandbox.js").Sandbox} sandbox @param {{ molecules: number, distinct?: number }} options
 */
export async function largeJob(sandbox, { molecules: count, distinct = count }) {
  const { below } = chooser(3);
  let made = 0;
  const structures = Array.from({ length: count }, (_, position) =>
    tinyAmine(made * count <= position * distinct ? made++ : below(made)),
  );
  const { client, pid } = await sandbox.serve();
  const started = performance.now();
  let [peak, done] = [0, 0];
  /** @type {number[][]} */
  const fifths = [[], [], [], [], []];
  const pause = Math.max(100, count / 400);
  const sampler = setInterval(() => {
    const now = megabytes(pid);
    peak = Math.max(peak, now);
    if (done > 0 && done < count) fifths[Math.floor((5 * done) / count)].push(now);
  }, pause);
  try {
    const id = await client.upload(structures);
    for (let tenths = 0; done < count; await sleep(pause)) {
      ({ done } = await client.untilDone(id, done + 1));
      if (10 * done < (tenths + 1) * count) continue;
      tenths = Math.floor((10 * done) / count);
      console.log(
        `  ${done} done in ${cpuSeconds(pid).toFixed(0)} CPU-s, with ${megabytes(pid).toFixed(0)} MB`,
      );
    }
    assert.deepEqual(await client.untilDone(id), { status: "COMPLETED", done: count, failed: 0 });
    let lines = 0;
    const { body } = await fetch(`${client.url}/jobs/${id}/results`);
    for await (const bytes of body ?? []) for (const byte of bytes) if (byte === 10) lines++;
    assert.equal(lines, count + 1, "lines in the download");
  } finally {
    clearInterval(sampler);
  }
  const medians = fifths.map((samples) => Math.round(quantile(samples, 0.5)));
  const summary =
    `${count} molecules, ${made} of them distinct, in ${((performance.now() - started) / 1000).toFixed(0)} s and ${cpuSeconds(pid).toFixed(0)} CPU-s; ` +
    `median MB in each fifth: ${medians.join(", ")}; peak ${peak.toFixed(0)}`;
  assert.ok(medians[4] <= MOST_GROWTH * medians[2], summary);
  return summary;
}

// What the busy tenant does. Each load checks its own outcome, says what it was, and leaves the server idle.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { DatabaseSync } from "node:sqlite";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import pg from "pg";
import { peptide, smallAcid } from "../support/molecules.js";
import { milliseconds } from "../support/usage.js";

/** @import { Client } from "../support/client.js" */
/** @import { Sandbox } from "../support/sandbox.js" */
/** @typedef {{ sandbox: Sandbox, busy: Client, operator: Client, cached: string[], until: AbortSignal }} Scene */

const PREDICT = `query ($all: [String]!) { molecules(structures: $all) {
  molecule { inchiKey macroPKas { value } populations { microstate { smiles } } } } }`;
const CURVES = `query ($all: [String]!, $step: Float) { molecules(structures: $all) {
  molecule { curves(step: $step) { netCharge charges { fractions } } } } }`;
const ADD = `mutation ($rows: [MeasurementInput!]!) { addMeasurements(library: "large", measurements: $rows) { size } }`;
/** Within the limit on size, and each once took seconds. */
const SLOW_MOLECULES = [
  `C${"c1nc([nH]c1)".repeat(40)}C`,
  `${"CC(=O)".repeat(99)}C`,
  `N${"c1nc(N)nc(n1)N".repeat(36)}`,
];

let acidsUsed = 0;
const newAcids = (/** @type {number} */ count) => Array.from({ length: count }, () => smallAcid(acidsUsed++));
const ended = async (/** @type {AbortSignal} */ signal) => signal.aborted || once(signal, "abort");

/** @param {Client} client @param {string[]} all */
export const predict = (client, all) => client.ask(PREDICT, { all });

/** @param {Client} client @param {string} id */
const cancel = (client, id) => client.ask("mutation ($id: ID!) { cancelJob(id: $id) { status } }", { id });

/** Aborts the busy tenant's requests, and says how long their work went on. @param {Scene} scene */
function hangUp({ busy, operator }) {
  busy.hangUp();
  const queued = async () => {
    const { status, body } = await operator.send("/metrics");
    assert.equal(status, 200, body);
    return Number(/^protomer_batches_queued (\d+)$/m.exec(body)?.[1]);
  };
  return milliseconds(async () => {
    const deadline = AbortSignal.timeout(30_000);
    for (; (await queued()) !== 0; await sleep(20)) assert.ok(!deadline.aborted, "the queue never emptied");
  });
}

/** Takes a lock that the busy tenant's writes need, and gives the way to release it. @param {Sandbox} sandbox */
async function lock({ postgres, databaseFile }) {
  if (!postgres) {
    const file = new DatabaseSync(databaseFile);
    file.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
    return () => {
      file.exec("ROLLBACK");
      file.close();
    };
  }
  const connection = new pg.Client(postgres.url);
  await connection.connect();
  await connection.query(`BEGIN; SELECT 1 FROM "Tenant" WHERE name = 'busy' FOR UPDATE`);
  return () => connection.end();
}

/** @type {Record<string, (scene: Scene) => Promise<string>>} */
export const LOADS = {
  async curves({ busy, cached: all, until }) {
    let rounds = 0;
    for (; !until.aborted; rounds++) {
      assert.equal(
        (await busy.ask(CURVES, { all, step: 0.01 })).errors?.[0].extensions.code,
        "QUERY_TOO_COSTLY",
      );
      const response = await busy.open("/graphql", JSON.stringify({ query: CURVES, variables: { all } }));
      assert.equal(response.statusCode, 200);
      // Not kept, as that would hold up this process's own clock.
      await finished(response.resume());
    }
    return `${rounds} × the curves of 1,000 cached molecules`;
  },

  async lock({ sandbox, busy, operator, until }) {
    const release = await lock(sandbox);
    const write = predict(busy, newAcids(10));
    await sleep(500);
    const alive = await milliseconds(() => operator.send("/livez"));
    await ended(until);
    await release();
    assert.equal((await write).errors, undefined);
    assert.ok(alive < 100, `/livez took ${alive} ms`);
    return `/livez took ${alive.toFixed(0)} ms while a write waited for a lock`;
  },

  async import({ sandbox, operator, cached }) {
    const rows = cached.slice(0, 20).map((structure) => ({ structure, pKa: 5 }));
    await operator.query(ADD, { rows });
    const program = fileURLToPath(new URL("large-import.js", import.meta.url));
    const args = [program, sandbox.databaseUrl, "large", "60000"];
    assert.equal(Number((await promisify(execFile)(process.execPath, args)).stdout), 60_020);
    return "another process stored 60,000 measurements in one transaction";
  },

  async flood(scene) {
    const { busy, until } = scene;
    let refused = 0;
    const sender = async () => {
      while (!until.aborted) {
        const { errors } = await predict(busy, newAcids(1000));
        if (errors) await sleep(250, refused++);
      }
    };
    const senders = Promise.allSettled(Array.from({ length: 12 }, sender));
    await ended(until);
    await hangUp(scene);
    await senders;
    return `12 requests of 1,000 new molecules at once, ${refused} refused`;
  },

  async peptides({ busy, until }) {
    const id = await busy.upload(Array.from({ length: 500 }, (_, seed) => peptide(30, seed + 1)));
    await ended(until);
    await cancel(busy, id);
    return "a job of peptides of 30 residues";
  },

  async jobs({ busy }) {
    const first = await busy.upload(newAcids(1000));
    await busy.untilDone(first, 500);
    const later = [];
    while ((await busy.job(first)).status !== "COMPLETED") {
      assert.ok(later.length < 40, "the first job made way for each later one");
      later.push(await busy.upload(newAcids(1000)));
      await sleep(500);
    }
    for (const id of later) await cancel(busy, id);
    return `a job finished while ${later.length} newer ones arrived`;
  },

  async aborts(scene) {
    let longest = 0;
    while (!scene.until.aborted) {
      const requests = Promise.allSettled([0, 1, 2].map(() => predict(scene.busy, newAcids(1000))));
      await sleep(500);
      longest = Math.max(longest, await hangUp(scene));
      await requests;
    }
    assert.ok(longest < 1000, `aborted work went on for ${longest} ms`);
    return `the work of aborted requests was gone within ${longest.toFixed(0)} ms`;
  },

  async "slow-molecules"({ busy }) {
    const times = [];
    for (const structure of SLOW_MOLECULES) {
      const ask = () =>
        busy.query(
          "query ($structure: String!) { molecule(structure: $structure) { macroPKas { value } } }",
          { structure },
        );
      times.push(Math.round(await milliseconds(ask)));
    }
    assert.ok(Math.max(...times) < 1000, `they took ${times.join(", ")} ms`);
    return `molecules of up to 300 atoms and 199 sites took ${times.join(", ")} ms`;
  },

  async storage({ sandbox, busy }) {
    await sandbox.run("tenants", "quota", "busy", "10");
    const columns = Array.from({ length: 2047 }, (_, column) => `column ${column}`);
    const rows = `CCO${",x".repeat(columns.length)}\n`.repeat(100);
    const file = gzipSync(`smiles,${columns.join(",")}\n${rows}`);
    for (let uploads = 0; uploads < 40; uploads++) {
      const { status, body } = await busy.send("/jobs?format=csv", file);
      if (status === 202) continue;
      assert.equal(JSON.parse(body).errors[0].extensions.code, "QUOTA_EXCEEDED");
      return `${uploads} tables of 2,048 columns filled a quota of 10 MB, and the next was refused`;
    }
    assert.fail("the quota was never reached");
  },
};

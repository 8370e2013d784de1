// Lookups by InChIKey, and the size of the cache.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, LOCAL_TENANT, Store } from "../../dist/store/index.js";
import { locateDatabase } from "../../dist/store/location.js";
import { inLanes } from "../support/client.js";
import { chooser, drugLike } from "../support/molecules.js";
import { figure, predict, USUAL_FIELDS } from "../support/rows.js";
import { Sandbox } from "../support/sandbox.js";
import { cpuSeconds, milliseconds, quantile } from "../support/usage.js";

/** @import { Client } from "../support/client.js" */
/** @import { Row } from "../support/rows.js" */

const ONE = `query ($key: String!) { found: moleculeByInchiKey(inchiKey: $key) { ${USUAL_FIELDS} } }`;
const MANY = `query ($key: [String!]!) { found: moleculesByInchiKey(inchiKeys: $key) { ${USUAL_FIELDS} } }`;
const SMALL_CACHE = 1000;
const LARGE_CACHE = 1_000_000;

/** @param {Client} client @param {string | string[]} key */
async function lookUp(client, key) {
  const { found } = await client.query(Array.isArray(key) ? MANY : ONE, { key });
  if ([found].flat().includes(null)) throw new Error("A cached molecule was not found.");
}

/**
 * Molecules per CPU-second of the server, after two thirds as many to warm it up.
 * @param {{ client: Client, pid: number }} server @param {() => string} anyKey
 * @param {{ requests: number, connections: number, batch?: number }} load
 */
async function lookupRate({ client, pid }, anyKey, { requests, connections, batch }) {
  /** @param {number} count */
  const send = (count) =>
    inLanes(Array(count).keys(), connections, () =>
      lookUp(client, batch ? Array.from({ length: batch }, anyKey) : anyKey()),
    );
  await send((2 * requests) / 3);
  const cpu = cpuSeconds(pid);
  await send(requests);
  return (requests * (batch ?? 1)) / (cpuSeconds(pid) - cpu);
}

const SINGLY = { requests: 15_000, connections: 16 };
const IN_BATCHES = { requests: 300, connections: 2, batch: 100 };

/** @type {Row} */
export function lookups({ molecules }) {
  return Sandbox.use("sqlite", async (sandbox) => {
    const server = await sandbox.serve();
    const { client } = server;
    const known = await predict(client, molecules.slice(0, SMALL_CACHE), "inchiKey");
    const { pick } = chooser(1);
    const anyKey = () => pick(known).inchiKey;
    const singly = await lookupRate(server, anyKey, SINGLY);
    const inTurn = await lookupRate(server, anyKey, { requests: 4500, connections: 1 });
    const inBatches = await lookupRate(server, anyKey, IN_BATCHES);

    const uploaded = client.upload([...molecules.slice(SMALL_CACHE), ...drugLike(27_000, 2)]);
    await sleep(50);
    /** @type {number[]} */
    const times = [];
    for (const end = Date.now() + 10_000; Date.now() < end; await sleep(3)) {
      times.push(await milliseconds(() => lookUp(client, anyKey())));
    }
    if (!["QUEUED", "RUNNING"].includes((await client.job(await uploaded)).status))
      throw new Error("The job ended too soon.");
    const [median, p99] = [0.5, 0.99].map((fraction) => figure(quantile(times, fraction)));
    return [
      ["Cached lookups, one key each, 16 connections", `${figure(singly)} per CPU-second`, "5,000"],
      ["The same on one connection", `${figure(inTurn)} per CPU-second`, "3,000"],
      ["Cached lookups, 100 keys each", `${figure(inBatches)} molecules per CPU-second`, "10,000"],
      ["Cached lookups during a job of 50,000", `p99 ${p99} ms, median ${median} ms`, "p99 under 25 ms"],
    ];
  });
}

/** As long as an InChIKey, and in the order of the numbers. @param {number} number */
const keyOf = (number) => `${String(number).padStart(14, "0")}-UHFFFAOYSA-N`;

/** Copies real predictions under made-up keys, as predicting a million would take half an hour. @param {Sandbox} sandbox @param {number} count */
async function fillCache({ databaseUrl }, count) {
  const database = await connect(locateDatabase(databaseUrl));
  const real = await database.prisma.prediction.findMany({ take: SMALL_CACHE });
  const store = new Store(database, Infinity);
  for (let first = 0; first < count; first += real.length) {
    const copies = real.map((row, n) => ({ ...row, inchiKey: keyOf(first + n) }));
    await store.cache.write(LOCAL_TENANT, real[0].modelVersion, copies);
  }
  await store.close();
}

/** @type {Row} */
export function million({ molecules }) {
  return Sandbox.use("sqlite", async (sandbox) => {
    const server = await sandbox.serve();
    const { client } = server;
    const { below } = chooser(1);
    // A job also stores each structure's spelling, so it gives the largest entries.
    const id = await client.upload(molecules.slice(0, 2 * SMALL_CACHE));
    await client.untilDone(id);
    await client.query(`mutation { deleteJob(id: "${id}") }`);
    const bytesEach = await bytesPerMolecule(sandbox);

    /** @type {number[][]} */
    const rates = [];
    for (const count of [SMALL_CACHE, LARGE_CACHE]) {
      await fillCache(sandbox, count);
      const anyKey = () => keyOf(below(count));
      rates.push([await lookupRate(server, anyKey, SINGLY), await lookupRate(server, anyKey, IN_BATCHES)]);
    }
    const [singly, inBatches] = rates[0].map((rate, kind) => (rate / rates[1][kind]).toFixed(2));
    const gigabytes = figure(statSync(sandbox.databaseFile).size / 1e9);
    return [
      [
        `Lookups among a million molecules (${gigabytes} GB)`,
        `${singly}× a small cache's time singly, ${inBatches}× in batches`,
        "1.5×",
      ],
      ["Size of the cache, with its indexes", `${figure(bytesEach)} bytes a molecule`, "under 2 KB"],
    ];
  });
}

/** @param {Sandbox} sandbox */
async function bytesPerMolecule({ databaseUrl }) {
  const database = await connect(locateDatabase(databaseUrl));
  const { prisma } = database;
  /** @type {{ bytes: bigint }[]} */
  const [{ bytes }] =
    await prisma.$queryRaw`SELECT sum(pgsize) AS bytes FROM dbstat WHERE name LIKE '%Prediction%'`;
  const count = await prisma.prediction.count();
  await database.close();
  return Number(bytes) / count;
}

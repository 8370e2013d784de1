// A database that restarts or freezes, and a full disk: clear errors while they last, and recovery without a restart.
import assert from "node:assert/strict";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { smallAcid } from "../support/molecules.js";
import { familyOf, milliseconds } from "../support/usage.js";
import { addMeasurements, checkJob, checkMeasurements } from "./kills.js";

/** @import { Sandbox } from "../support/sandbox.js" */

const REFUSALS = 20;
/** Just past the time for which a query is awaited. */
const FREEZE_MS = 32_000;
const MAX_WRITES = 2000;
const LARGEST_DISK_TO_FILL = 256 * 2 ** 20;

/**
 * Writes measurements and runs a job through an outage.
 * @param {Sandbox} sandbox
 * @param {{ code: string, begin: () => unknown, end: () => unknown }} outage
 */
async function rideOut(sandbox, { code, begin, end }) {
  const { client, stop, log } = await sandbox.serve({ PROTOMER_WORKERS: "1" });
  /** @type {boolean[]} */
  const acknowledged = [];
  const write = async () => {
    const { status, errors } = await addMeasurements(client, acknowledged.length);
    if (errors) assert.deepEqual([status, errors[0].extensions], [503, { code, retryAfterSeconds: 5 }]);
    acknowledged.push(!errors);
    return !errors;
  };
  assert.ok(await write());
  const structures = Array.from({ length: 2000 }, (_, number) => smallAcid(number));
  const id = await client.upload(structures);
  await client.untilDone(id, 1);

  await begin();
  // Writes go on succeeding for as long as they fit in space that the database already has.
  while (acknowledged.filter((isStored) => !isStored).length < REFUSALS) {
    assert.ok(acknowledged.length < MAX_WRITES, "writes never failed");
    if (!(await write())) await sleep(100);
  }
  const upload = await client.send("/jobs", structures.join("\n"));
  assert.deepEqual([upload.status, JSON.parse(upload.body).errors[0].extensions.code], [503, code]);
  await end();

  assert.ok(await write(), "the first write after the outage failed");
  await checkMeasurements(client, acknowledged);
  await checkJob(client, id, structures);
  assert.equal((await stop())[0], 0, "the exit code");
  assert.doesNotMatch(await log, /internal error/);
  return `${REFUSALS} writes and an upload refused with ${code}; then writes resumed and the job completed`;
}

/** @param {Sandbox} sandbox */
export function restartDatabase(sandbox) {
  const { postgres } = sandbox;
  assert.ok(postgres);
  return rideOut(sandbox, { code: "DATABASE_UNAVAILABLE", begin: postgres.stop, end: postgres.start });
}

/** The temporary folder must be a small file system of its own. @param {Sandbox} sandbox */
export function fillDisk(sandbox) {
  const { blocks, bsize } = statfsSync(sandbox.folder);
  assert.ok(blocks * bsize <= LARGEST_DISK_TO_FILL, "refusing to fill a real disk");
  const ballast = join(sandbox.folder, "ballast");
  return rideOut(sandbox, {
    code: "STORAGE_FULL",
    begin: () =>
      assert.throws(() => writeFileSync(ballast, Buffer.alloc(blocks * bsize)), { code: "ENOSPC" }),
    end: () => rmSync(ballast),
  });
}

/** A database that neither answers nor hangs up. @param {Sandbox} sandbox */
export async function freezeDatabase(sandbox) {
  assert.ok(sandbox.postgres);
  const { client } = await sandbox.serve({ PROTOMER_WORKERS: "1", PROTOMER_RUN_JOBS: "false" });
  const worker = await sandbox.start("worker", { PROTOMER_WORKERS: "1" });
  const postmaster = sandbox.postgres.pid();
  const statusOf = async (/** @type {string} */ path) => (await client.send(path)).status;
  // First, so that it starts no process after the others are listed.
  process.kill(postmaster, "SIGSTOP");
  const family = familyOf(postmaster);
  let waited;
  try {
    for (const pid of family) process.kill(pid, "SIGSTOP");
    waited = await milliseconds(async () => assert.equal(await statusOf("/readyz"), 503));
    assert.equal(await statusOf("/livez"), 200);
    await sleep(FREEZE_MS - waited);
  } finally {
    for (const pid of family) process.kill(pid, "SIGCONT");
  }
  assert.ok(waited < 5000, `/readyz took ${waited} ms`);
  assert.equal(await statusOf("/readyz"), 200);
  const structures = ["NCC(=O)O"];
  await checkJob(client, await client.upload(structures), structures);
  await worker.stop();
  assert.match(await worker.log, /DATABASE_UNAVAILABLE/);
  return `/readyz gave 503 after ${waited.toFixed(0)} ms, and 200 after the thaw; an idle worker logged the outage, and then ran a job`;
}

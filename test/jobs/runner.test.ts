import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { resultFile } from "../../src/jobs/results.js";
import { JobRunner } from "../../src/jobs/runner.js";
import { submitList } from "../../src/jobs/submit.js";
import { Predictor } from "../../src/prediction/predictor.js";
import { PREDICTION_VERSION } from "../../src/prediction/version.js";
import { createLogger } from "../../src/server/logger.js";
import { StoreError } from "../../src/store/index.js";
import { protomer } from "../support/command.js";
import {
  cleanUpLater,
  describeOnEachDatabase,
  temporaryDatabase,
  temporaryStore,
} from "../support/databases.js";

const DAY_MS = 86_400_000;
const tenantId = "local";

describeOnEachDatabase("running jobs", (provider) => {
  async function setUp() {
    const store = await temporaryStore(provider);
    const predictor = new Predictor({ cache: store.cache, workers: 1 });
    cleanUpLater(() => predictor.close());
    const services = { store, predictor };
    const log: string[] = [];
    return {
      ...services,
      log,
      submit: () => submitList(services, { tenantId }, ["CCN"]),
      async run({ id }) {
        const runner = await JobRunner.start(
          services,
          createLogger("info", { write: (line) => void log.push(line) }),
        );
        while ((await store.jobs.find(tenantId, id)).status === "QUEUED") await sleep(100);
        await runner.stop();
        return store.jobs.find(tenantId, id);
      },
    };
  }

  test("a chunk that two runners finish keeps the first results", async () => {
    const { store, submit } = await setUp();
    const { id } = await submit();
    await store.jobs.finish({ jobId: id, first: 0 }, PREDICTION_VERSION, "first", 0);
    await store.jobs.finish({ jobId: id, first: 0 }, PREDICTION_VERSION, "second", 1);
    expect(await store.jobs.find(tenantId, id)).toMatchObject({ status: "COMPLETED", done: 1, failed: 0 });
    expect((await store.jobs.finishedChunks(id).next()).value.content).toBe("first");
  });

  test("a job outlasts an outage", async () => {
    const { store, submit, run } = await setUp();
    store.jobs.finish = () => {
      delete store.jobs.finish;
      return Promise.reject(new StoreError("STORAGE_FULL", "Full."));
    };
    expect(await run(await submit())).toMatchObject({ status: "COMPLETED", done: 1 });
  });

  test("a fault that stays fails the job, masked and logged", async () => {
    const { predictor, submit, run, log } = await setUp();
    predictor.predict = () => Promise.reject(new TypeError("SECRET"));
    const { status, error } = await run(await submit());
    expect(status).toBe("FAILED");
    expect(error).toBe(`Internal error. The log has it as ${JSON.parse(log.at(-1)).errorId}.`);
    expect(log.join()).not.toContain("SECRET");
  });

  test("a runner of an earlier model cannot finish a chunk of a job that has started again", async () => {
    const { store, submit } = await setUp();
    const { id } = await submit();
    await store.jobs.restart(id, PREDICTION_VERSION, "next");
    await store.jobs.finish({ jobId: id, first: 0 }, PREDICTION_VERSION, "late", 0);
    expect(await store.jobs.find(tenantId, id)).toMatchObject({ done: 0 });
  });

  test("a job that is nearly done ends while newer ones keep arriving, and they start before it ends", async () => {
    const { jobs } = await temporaryStore(provider);
    const queue = await jobs.queue();
    async function add(count: number) {
      const id = await jobs.begin(tenantId, "");
      await jobs.append(
        id,
        Array.from({ length: count }, (_, n) => ({ first: 128 * n, size: 128, content: "" })),
      );
      await jobs.release(id, { total: 128 * count, settings: "", modelVersion: "" });
      return id;
    }
    async function serve() {
      const ticket = await queue.take();
      await jobs.finish(ticket, "", "", 0);
      await ticket.discard();
      return ticket.jobId;
    }
    const old = await add(10);
    for (let n = 0; n < 7; n++) await serve();
    const served = [];
    for (let n = 0; n < 12; n++) {
      if (n % 2 === 0) await add(3);
      served.push(await serve());
    }
    expect(await jobs.find(tenantId, old)).toMatchObject({ status: "COMPLETED" });
    expect(served.slice(0, 3).filter((id) => id !== old)).not.toEqual([]);
  });

  test("two tenants' jobs alternate by chunk, though one has chunks of a few large molecules", async () => {
    const { jobs, tenants } = await temporaryStore(provider);
    const queue = await jobs.queue();
    const ids = [];
    for (const size of [8, 128]) {
      const id = await jobs.begin(await tenants.ensure(`of-${size}`), "");
      await jobs.append(
        id,
        Array.from({ length: 50 }, (_, n) => ({ first: size * n, size, content: "" })),
      );
      await jobs.release(id, { total: 50 * size, settings: "", modelVersion: "" });
      ids.push(id);
    }
    const served = [];
    for (let n = 0; n < 6; n++) served.push((await queue.take()).jobId);
    expect(served).toEqual([...ids, ...ids, ...ids]);
  });

  test("a job that was cancelled gives every result that it had, also beyond a gap", async () => {
    const { store, predictor } = await setUp();
    const services = { store, predictor };
    const { id } = await submitList(services, { tenantId }, Array(300).fill("CCN"));
    const failure = {
      line: 257,
      name: "",
      fields: [],
      error: { code: "TIMEOUT", message: "Beyond the gap." },
    };
    await store.jobs.finish({ jobId: id, first: 256 }, PREDICTION_VERSION, JSON.stringify([failure]), 1);
    await store.jobs.stop(id);
    expect(await text(resultFile(services, await store.jobs.find(tenantId, id), "csv"))).toContain(
      "Beyond the gap.",
    );
  });

  test("a tenant's unfinished jobs are limited, with a time to retry", async () => {
    const { store, submit } = await setUp();
    for (let count = 1; count < 50; count++) await submit();
    const last = await submit();
    await expect(submit()).rejects.toMatchObject({
      code: "OVERLOADED",
      details: { limit: 50, retryAfterSeconds: 30 },
    });
    await store.jobs.stop(last.id);
    expect((await submit()).status).toBe("QUEUED");
  });

  test("the sweep removes a broken-off upload after an hour, and a job after 30 days", async () => {
    const { store, submit } = await setUp();
    await submit();
    await store.jobs.begin(tenantId, "broken off");
    const leftAfter = async (days) => {
      await store.jobs.removeExpired(Date.now() + days * DAY_MS);
      return store.jobs.countUnfinished(tenantId);
    };
    expect([await leftAfter(0), await leftAfter(29), await leftAfter(31)]).toEqual([2, 1, 0]);
  });
});

test("protomer worker says that SQLite needs none", async () => {
  expect(await protomer(await temporaryDatabase(), ["worker"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`protomer serve` runs the jobs itself"),
  });
});

import { fileURLToPath } from "node:url";
import { WorkerPool } from "../../src/workers/pool.js";

const script = fileURLToPath(new URL("unruly-worker.js", import.meta.url));
let pool;
let faults;
const start = (options = {}) => {
  faults = [];
  pool = new WorkerPool({ script, workers: 1, onFault: (fault) => faults.push(fault), ...options });
};
const run = async (inputs, priority = "interactive") =>
  (await pool.run("identify", inputs, priority)).map((result) => result.input ?? result.code);

afterEach(() => pool.close());

test("no process starts until there is work, and results keep their order across batches", async () => {
  start({ workers: 2 });
  expect(pool.stats.workers).toBe(0);
  const inputs = Array.from({ length: 100 }, (_, index) => `m${index}`);
  expect(await run(inputs)).toEqual(inputs);
});

test("a refusal and a bug each fail one input, and only the bug is reported", async () => {
  start();
  expect(await run(["a", "refuse", "throw", "b"])).toEqual(["a", "MIXTURE", "PREDICTION_FAILED", "b"]);
  expect(faults.map((fault) => fault.message)).toEqual(["A bug."]);
});

test("a worker that dies costs one input, and the work behind it goes on", async () => {
  start();
  expect(await Promise.all([run(["a", "die", "b"]), run(["c"], "bulk")])).toEqual([
    ["a", "PREDICTION_FAILED", "b"],
    ["c"],
  ]);
  expect(faults).toHaveLength(1);
});

test("a worker that hangs costs one input and is replaced", async () => {
  start({ timeoutMs: 2500 });
  const [{ pid }] = await pool.run("identify", ["first"]);
  expect(await run(["a", "hang", "b"])).toEqual(["a", "TIMEOUT", "b"]);
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a worker that is killed while idle costs nothing", async () => {
  start();
  const [{ pid }] = await pool.run("identify", ["first"]);
  process.kill(pid, "SIGKILL");
  expect(await run(["a"])).toEqual(["a"]);
});

test("small interactive work goes before large, and both before bulk", async () => {
  start();
  const finished = [];
  const track = (name, inputs, priority) => run(inputs, priority).then(() => finished.push(name));
  await Promise.all([
    run(["slow"]),
    track("bulk", ["a"], "bulk"),
    track("large", new Array(40).fill("a"), "interactive"),
    track("small", ["a"], "interactive"),
  ]);
  expect(finished).toEqual(["small", "large", "bulk"]);
});

test("a tenant's full queue refuses its interactive work with a time to retry, and takes it again later", async () => {
  start({ maxQueued: 3 });
  const waiting = run(["slow", "a", "b"]);
  // The first three are running.
  const behind = run(["x", "y", "z"]);
  await expect(run(["c"])).rejects.toMatchObject({
    code: "OVERLOADED",
    details: { limit: 3, retryAfterSeconds: 1 },
  });
  const other = pool.onBehalfOf({ tenantId: "other" }).run("identify", ["e"]);
  expect(await run(["d"], "bulk")).toEqual(["d"]);
  expect(await other).toMatchObject([{ input: "e" }]);
  await Promise.all([waiting, behind]);
  expect(await run(["c"])).toEqual(["c"]);
});

test("closing rejects unfinished work and leaves no process", async () => {
  start();
  const [{ pid }] = await pool.run("identify", ["first"]);
  const outcomes = Promise.allSettled([run(["slow"]), run(["a"])]);
  await pool.close();
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

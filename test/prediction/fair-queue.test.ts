import { setImmediate as tick } from "node:timers/promises";
import * as fc from "fast-check";
import { FairQueue } from "../../src/workers/fair-queue.js";

const PEPTIDE = "N[C@@H](CCCCN)C(=O)".repeat(30);
const times = (count, input = "CCO") => new Array(count).fill(input);

/** A queue whose batches run until the test finishes them, oldest first. */
function heldQueue(options = {}) {
  const queue = new FairQueue({ slots: 1, costAlone: 0, maxQueued: 5000, ...options });
  const started = [];
  const held = [];
  const add = (tenantId, inputs, priority = "interactive", hasLeft = undefined) =>
    queue.add({ tenantId, hasLeft }, priority, inputs, (batch) => {
      started.push(`${tenantId} ${batch.length}`);
      return new Promise((resolve) => held.push(() => resolve(batch)));
    });
  async function finish(count = Infinity) {
    for (; count > 0 && held.length > 0; count--) {
      held.shift()();
      await tick();
    }
  }
  return { add, started, finish };
}

test("another tenant's molecule goes next, and batches are small while it is about", async () => {
  const { add, started, finish } = heldQueue();
  add("busy", times(1000));
  add("other", times(1));
  await finish(2);
  expect(started).toEqual(["busy 32", "other 1", "busy 8"]);
});

test("a job gets its share beside another tenant's requests", async () => {
  const { add, started, finish } = heldQueue();
  add("busy", times(5000));
  add("other", times(64), "bulk");
  await finish(1);
  expect(started).toEqual(["busy 32", "other 32"]);
});

test("large molecules go one to a batch, and in company leave a worker free", async () => {
  const { add, started, finish } = heldQueue({ slots: 2 });
  add("busy", times(10, PEPTIDE), "bulk");
  expect(started).toEqual(["busy 1", "busy 1"]);
  add("other", times(1));
  await finish(3);
  started.length = 0;
  add("other", times(1));
  expect(started).toEqual(["other 1"]);
});

test("the work of a client that has left is dropped, and frees its room", async () => {
  const { add, started, finish } = heldQueue({ maxQueued: 1000 });
  let hasLeft = false;
  const outcome = add("one", times(1000), "interactive", () => hasLeft).catch(({ code }) => code);
  hasLeft = true;
  add("one", times(40));
  await finish();
  expect([await outcome, started]).toEqual(["ABANDONED", ["one 32", "one 32", "one 8"]]);
});

test("a small job keeps to one slot", async () => {
  const { add, started, finish } = heldQueue({ slots: 3, costAlone: 64 });
  add("one", times(500), "bulk");
  expect(started).toHaveLength(1);
  await finish(1);
  expect(started).toHaveLength(4);
});

test("every call gets its own results in order, whatever else is queued", async () => {
  const call = fc.record({
    tenant: fc.constantFrom("a", "b", "c"),
    priority: fc.constantFrom("interactive", "bulk"),
    inputs: fc.array(fc.oneof(fc.string(), fc.constant(PEPTIDE)), { minLength: 1, maxLength: 50 }),
  });
  const property = fc.property(fc.array(call), fc.integer({ min: 1, max: 3 }), async (calls, slots) => {
    const { add, finish } = heldQueue({ slots });
    const results = calls.map(({ tenant, priority, inputs }) => add(tenant, inputs, priority));
    await finish();
    expect(await Promise.all(results)).toEqual(calls.map(({ inputs }) => inputs));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

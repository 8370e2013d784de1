import { jest } from "@jest/globals";
import { RecentAnswer } from "../../src/store/recent-answer.js";

const asked = [];
let recent;
beforeEach(() => {
  jest.useFakeTimers();
  asked.length = 0;
  recent = new RecentAnswer(() => asked[asked.push(Promise.withResolvers()) - 1].promise);
});
afterEach(() => jest.useRealTimers());

function getAfter(ms: number) {
  jest.advanceTimersByTime(ms);
  return recent.get();
}

test("an answer serves while the next is awaited, but never once it is 50 ms old", async () => {
  const first = getAfter(0);
  asked[0].resolve("old");
  expect([await first, await getAfter(10), asked.length]).toEqual(["old", "old", 1]);
  expect([await getAfter(30), asked.length]).toEqual(["old", 2]);
  const late = getAfter(11);
  asked[1].resolve("new");
  expect(await late).toBe("new");
});

test("a slow answer does not displace a later one", async () => {
  const both = [getAfter(0), getAfter(25)];
  asked[1].resolve("new");
  asked[0].resolve("old");
  await Promise.all(both);
  expect(await getAfter(1)).toBe("new");
});

test("a failure is not remembered", async () => {
  const failed = getAfter(0);
  asked[0].reject(new Error("outage"));
  await expect(failed).rejects.toThrow("outage");
  const next = getAfter(1);
  asked[1].resolve("back");
  expect(await next).toBe("back");
});

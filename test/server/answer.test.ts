import { text } from "node:stream/consumers";
import { Answer } from "../../src/server/answer.js";

test("large data is streamed, and an error that takes its place is not", async () => {
  const answer = new Answer();
  const data = answer.hold({ names: ["a", "b"] }, 1e6);
  const stream = answer.body(JSON.stringify({ data }));
  expect(typeof stream).toBe("object");
  expect(await text(stream)).toBe('{"data":{"names":["a","b"]}}');
  expect(answer.body('{"errors":[]}')).toBe('{"errors":[]}');
});

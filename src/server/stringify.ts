import { Readable } from "node:stream";
import type { FormattedExecutionResult } from "graphql";
import { hasTime, nextTurn } from "../taking-turns.js";

/** A result of this cost takes about a millisecond to write. */
const COST_AT_ONCE = 10_000;

const CHARACTERS_AT_ONCE = 2 ** 19;

const costs = new WeakMap<object, number>();

/** Apollo hands `stringifyResult` the result alone, so its cost is kept by its data. */
export function noteCost(data: object, cost: number): void {
  if (cost > COST_AT_ONCE) costs.set(data, cost);
}

/** The JSON of a result. A large one is written in turns. */
export function stringifyResult(result: FormattedExecutionResult): string | Promise<string> {
  const cost = result.data && costs.get(result.data);
  return cost ? inTurns(result, cost) : JSON.stringify(result);
}

/** A list's cost is spread over its items. Any one field of an object may have all of it. */
async function inTurns(value: unknown, cost: number): Promise<string> {
  if (!hasTime()) await nextTurn();
  const isList = Array.isArray(value);
  if (
    cost <= COST_AT_ONCE ||
    typeof value !== "object" ||
    value === null ||
    (isList && typeof value[0] === "number")
  ) {
    return JSON.stringify(value);
  }
  let text = "";
  for (const [name, part] of Object.entries(value)) {
    if (part === undefined) continue;
    text += (text && ",") + (isList ? "" : `${JSON.stringify(name)}:`);
    text += await inTurns(part, isList ? cost / value.length : cost);
  }
  return isList ? `[${text}]` : `{${text}}`;
}

/** A long text as a stream, since measuring and encoding all of it at once would hold up other requests. */
export function asBody(text: string): string | Readable {
  async function* slices(): AsyncGenerator<string> {
    for (let start = 0, end; start < text.length; start = end) {
      await nextTurn();
      end = start + CHARACTERS_AT_ONCE;
      // Half of a surrogate pair cannot be encoded.
      if (text.codePointAt(end - 1)! > 0xffff) end++;
      yield text.slice(start, end);
    }
  }
  return text.length > 2 * CHARACTERS_AT_ONCE ? Readable.from(slices(), { objectMode: false }) : text;
}

import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { hasTime, nextTurn } from "../taking-turns.js";

/** A result of this cost takes a few milliseconds to write. */
const COST_AT_ONCE = 10_000;
const CHARACTERS_AT_ONCE = 2 ** 16;

/** Random, so that no caller's text can pass for it. */
const MARK = randomUUID();
const STAND_IN = new RegExp(`\\{"${MARK}":(\\d+)\\}`);

type Data = Record<string, unknown>;

/**
 * The body of one HTTP response. Apollo would make all of it one string, and making, measuring and collecting
 * that holds up other requests. So Apollo gets a stand-in for large data, which is written as it is sent.
 */
export class Answer {
  private readonly held: { data: Data; cost: number }[] = [];

  /** What to give Apollo for an operation's data. */
  hold(data: Data, cost: number): Data {
    return cost > COST_AT_ONCE ? { [MARK]: this.held.push({ data, cost }) - 1 } : data;
  }

  /** What to send for Apollo's text. */
  body(text: string): string | Readable {
    // The error for a client that has left comes here too. As a stream it would fail again, until Fastify throws.
    if (this.held.length === 0 || !STAND_IN.test(text)) return text;
    return Readable.from(joinedInTurns(this.pieces(text)), { objectMode: false });
  }

  private *pieces(text: string): Generator<string> {
    for (const [position, part] of text.split(STAND_IN).entries()) {
      const held = position % 2 === 1 && this.held[Number(part)];
      yield* held ? piecesOf(held.data, held.cost) : [part];
    }
  }
}

/** JSON. A list's cost is spread over its items, and any one field of an object may have all of it. */
function* piecesOf(value: unknown, cost: number): Generator<string> {
  const isList = Array.isArray(value);
  const isWhole = typeof value !== "object" || value === null || (isList && typeof value[0] === "number");
  if (isWhole || cost <= COST_AT_ONCE) {
    yield JSON.stringify(value);
    return;
  }
  yield isList ? "[" : "{";
  let comma = "";
  for (const [name, part] of Object.entries(value)) {
    if (part === undefined) continue;
    yield isList ? comma : `${comma}${JSON.stringify(name)}:`;
    yield* piecesOf(part, isList ? cost / value.length : cost);
    comma = ",";
  }
  yield isList ? "]" : "}";
}

async function* joinedInTurns(pieces: Iterable<string>): AsyncGenerator<string> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length >= CHARACTERS_AT_ONCE) {
      yield text;
      text = "";
    }
    if (!hasTime()) await nextTurn();
  }
  yield text;
}

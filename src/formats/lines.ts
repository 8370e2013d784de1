import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { DecodeStream } from "encoding-sniffer";
import { FileError, MAX_RECORD_LENGTH } from "./record.js";

/** A path, or the bytes of a file (any Node stream will do). */
export type FileSource = string | AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

/** Reads items until `enough` is satisfied, and returns them with an iterable that starts over. */
export async function peek<T>(
  items: AsyncIterable<T>,
  enough: (head: T[]) => boolean,
): Promise<{ head: T[]; all: AsyncGenerator<T> }> {
  const iterator = items[Symbol.asyncIterator]();
  const head: T[] = [];
  while (!enough(head)) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* all(): AsyncGenerator<T> {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}

async function openText(source: FileSource, encoding: string): Promise<AsyncIterable<string>> {
  const input =
    typeof source === "string" ? createReadStream(source) : Readable.from(source, { objectMode: false });
  const { head, all } = await peek<Buffer>(input, (chunks) => Buffer.concat(chunks).length >= 2);
  const [first, second] = Buffer.concat(head);
  const unzip = first === 0x1f && second === 0x8b ? [createGunzip()] : [];
  const text = new DecodeStream({ defaultEncoding: new TextDecoder(encoding).encoding, maxBytes: 3 });
  // A failure destroys the last stream, so it reaches whoever is reading that.
  pipeline([Readable.from(all), ...unzip, text], () => undefined);
  return text;
}

/**
 * The lines of a file, a chunk at a time. Unlike node:readline this never holds a whole over-long line:
 * it is cut just past MAX_RECORD_LENGTH, so that its record can be refused.
 */
export async function* readLines(source: FileSource, encoding = "utf-8"): AsyncGenerator<string[]> {
  let unfinished = "";
  let endedInReturn = false;
  try {
    for await (const chunk of await openText(source, encoding)) {
      const lines = (endedInReturn ? chunk.replace(/^\n/, "") : chunk).split(/\r\n|\n|\r/);
      endedInReturn = chunk.endsWith("\r");
      lines[0] = unfinished.length > MAX_RECORD_LENGTH ? unfinished : unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      if (lines.length > 0) yield lines;
    }
  } catch (cause) {
    const what = typeof source === "string" ? source : "the input";
    throw new FileError(`Cannot read ${what}: ${(cause as Error).message}.`, { cause });
  }
  if (unfinished) yield [unfinished];
}

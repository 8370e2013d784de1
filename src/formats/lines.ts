import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { peek } from "./peek.js";
import { FileError, MAX_RECORD_LENGTH } from "./record.js";

/** A path, or the bytes of a file (any Node stream will do). */
export type FileSource = string | AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

const SAMPLE_BYTES = 16_384;
const UTF8_MARK = "\xef\xbb\xbf";

/** At least `length` of the first bytes, if there are so many, and all the bytes again. */
async function peekBytes(chunks: AsyncIterable<Uint8Array>, length: number) {
  let read = 0;
  const { head, all } = await peek(chunks, (seen) => (read += seen.at(-1)?.length ?? 0) >= length);
  return { start: Buffer.concat(head), all };
}

/** A failure destroys the last stream, so it reaches whoever is reading that. */
function through<Item>(
  chunks: AsyncIterable<Uint8Array>,
  stream: NodeJS.ReadWriteStream,
): AsyncIterable<Item> {
  return pipeline(Readable.from(chunks), stream, () => undefined) as AsyncIterable<Item>;
}

async function* unzipped(source: FileSource): AsyncGenerator<Uint8Array> {
  try {
    const input =
      typeof source === "string" ? createReadStream(source) : Readable.from(source, { objectMode: false });
    const { start, all } = await peekBytes(input, 2);
    yield* start[0] === 0x1f && start[1] === 0x8b ? through<Uint8Array>(all, createGunzip()) : all;
  } catch (cause) {
    const what = typeof source === "string" ? source : "the input";
    throw new FileError(`Cannot read ${what}: ${(cause as Error).message}.`, { cause });
  }
}

/** A file's bytes, out of any gzip. Its first few are the `signature`, one character for each. */
export async function openBytes(source: FileSource) {
  const { start, all } = await peekBytes(unzipped(source), 4);
  return { signature: start.toString("latin1", 0, 4), bytes: all };
}

export class TextFile {
  /** Whether Excel would need a byte-order mark to show this text in UTF-8. Final once it has all been read. */
  needsMark: boolean;

  constructor(
    private readonly file: Awaited<ReturnType<typeof openBytes>>,
    private readonly encoding?: string,
  ) {
    this.needsMark = file.signature.startsWith(UTF8_MARK);
  }

  /**
   * Its lines, a chunk at a time. Unlike node:readline this never holds a whole over-long line:
   * it is cut just past MAX_RECORD_LENGTH, so that its record can be refused.
   */
  async *lines(): AsyncGenerator<string[]> {
    let unfinished = "";
    let endedInReturn = false;
    for await (const chunk of this.text()) {
      const lines = (endedInReturn ? chunk.replace(/^\n/, "") : chunk).split(/\r\n|\n|\r/);
      endedInReturn = chunk.endsWith("\r");
      lines[0] = unfinished.length > MAX_RECORD_LENGTH ? unfinished : unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      if (lines.length > 0) yield lines;
    }
    if (unfinished) yield [unfinished];
  }

  /** ASCII says nothing of an encoding, and a file's only "µ" may be in its last row: the sample starts there. */
  private async *text(): AsyncGenerator<string> {
    const { bytes } = this.file;
    if (this.encoding) {
      yield* this.decoded(bytes, this.encoding);
      return;
    }
    for await (const chunk of bytes) {
      if (isAscii(chunk)) yield Buffer.from(chunk).toString();
      else {
        const { start, all } = await peekBytes(after(chunk, bytes), chunk.length + SAMPLE_BYTES);
        const { detect } = await import("jschardet");
        const { encoding } = detect(start, {
          detectEncodings: ["utf-8", "windows-1252", "utf-16", "utf-8-sig"],
        });
        yield* this.decoded(all, encoding?.replace(/-sig$/i, "") ?? "utf-8");
        return;
      }
    }
  }

  private async *decoded(bytes: AsyncIterable<Uint8Array>, label: string): AsyncGenerator<string> {
    let defaultEncoding;
    try {
      defaultEncoding = new TextDecoder(label).encoding;
    } catch (cause) {
      throw new FileError(`There is no encoding ${JSON.stringify(label)}.`, { cause });
    }
    this.needsMark ||= defaultEncoding !== "utf-8";
    const { DecodeStream } = await import("encoding-sniffer");
    yield* through<string>(bytes, new DecodeStream({ defaultEncoding, maxBytes: 3 }));
  }
}

async function* after(first: Uint8Array, rest: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield first;
  yield* rest;
}

import { randomBytes } from "node:crypto";
import { createWriteStream, realpathSync, rmSync, statSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";

type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string>;

export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [first, second].map((path) => statSync(path, { throwIfNoEntry: false, bigint: true }));
  return a !== undefined && a.isFile() && a.dev === b?.dev && a.ino === b.ino;
}

/** Writes under another name and then renames, so `path` never holds a part. A name in .gz is gzipped. */
export async function writeWhole(path: string, chunks: Chunks): Promise<void> {
  const writeTo = (file: Writable) =>
    /\.gz$/i.test(path) ? pipeline(chunks, createGzip(), file) : pipeline(chunks, file);
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/null, must not be replaced.
  if (existing && !existing.isFile()) return writeTo(createWriteStream(path));

  const target = existing ? realpathSync(path) : path;
  const partial = join(dirname(target), `.${basename(target)}.${randomBytes(4).toString("hex")}.part`);
  const discard = () => rmSync(partial, { force: true });
  process.once("exit", discard);
  try {
    const file = await open(partial, "wx", existing?.mode).catch((cause: NodeJS.ErrnoException) => {
      throw new Error(`Cannot write ${path}: ${cause.message.split(",")[0]}.`, { cause });
    });
    await writeTo(file.createWriteStream({ flush: true }));
    await rename(partial, target);
  } finally {
    process.off("exit", discard);
    discard();
  }
}

import { randomBytes } from "node:crypto";
import { createWriteStream, realpathSync, rmSync, statSync } from "node:fs";
import { open, readdir, rename, rm, stat } from "node:fs/promises";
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
  const prefix = `.${basename(target)}.`;
  // Tidying is no reason to fail: a folder can be writable and not readable, and a part another user's.
  await removeOrphans(dirname(target), prefix).catch(() => {});
  const partial = join(dirname(target), `${prefix}${process.pid}-${randomBytes(4).toString("hex")}.part`);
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

/** Removes the parts of this file that were left by processes that have been killed. */
async function removeOrphans(folder: string, prefix: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const pid = name.startsWith(prefix) && /^(\d+)-[0-9a-f]{8}\.part$/.exec(name.slice(prefix.length))?.[1];
    if (!pid) continue;
    const path = join(folder, name);
    // In a container, each run has the same process id.
    const isOrphan =
      Number(pid) === process.pid
        ? (await stat(path)).mtimeMs < performance.timeOrigin
        : hasEnded(Number(pid));
    if (isOrphan) await rm(path, { force: true });
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { setGlobalProxyFromEnv } from "node:http";
import { basename, join } from "node:path";
import type { SourceFile } from "./published.js";

const TIMEOUT_MS = 120_000;
/** The largest pinned file is under 1 MB. */
const MAX_BYTES = 20_000_000;

async function download(address: string): Promise<AsyncIterable<Uint8Array>> {
  const restoreProxy = setGlobalProxyFromEnv(process.env);
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) }).finally(restoreProxy);
  if (response.ok && response.body) return response.body;
  await response.body?.cancel();
  throw new Error(`the server answered ${response.status}`);
}

function findCopy({ name, address }: SourceFile, folder: string): string {
  const names = [name, basename(address)];
  const path = [...names, join("benchmarks", name), join("lipophilicity", "benchmarks", name)]
    .map((each) => join(folder, each))
    .find(existsSync);
  if (path) return path;
  throw new Error(`${folder} holds neither ${names.join(" nor ")}. The file is at ${address}`);
}

/** The file's bytes, from its address or from a copy in `folder`, provided that they are the pinned ones. */
export async function readSourceFile(file: SourceFile, folder?: string): Promise<Buffer> {
  const place = folder === undefined ? file.address : findCopy(file, folder);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of folder === undefined ? await download(place) : createReadStream(place)) {
      size += (chunk as Uint8Array).length;
      if (size > MAX_BYTES) throw new Error("it is far larger than the pinned file");
      chunks.push(chunk as Uint8Array);
    }
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    const advice =
      folder === undefined ? " Offline, copy the file into a folder and name that with --from." : "";
    throw new Error(`Cannot read ${place}: ${message}.${advice}`, { cause: error });
  }
  const bytes = Buffer.concat(chunks);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  if (sha256 === file.sha256) return bytes;
  throw new Error(`${place} has the wrong checksum: expected SHA-256 ${file.sha256}, got ${sha256}.`);
}

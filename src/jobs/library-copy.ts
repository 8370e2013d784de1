/** A job keeps a copy of its library, so that editing or deleting the library changes none of its results. */
import { findSource, type LibrarySource } from "../correction/open-corrector.js";
import { type LibraryRow, type UnprofiledRow, withProfiles } from "../correction/rows.js";
import type { Services } from "../prediction/services.js";
import { asStoreError, StoreError } from "../store/index.js";

export type LibraryVersion = Omit<LibrarySource, "rows">;

const ROWS_PER_PAGE = 1000;
const ATTEMPTS = 3;

/** Rejects if there is no such library. */
export async function copyLibrary(
  services: Services,
  tenantId: string,
  jobId: string,
  libraryName: string,
): Promise<LibraryVersion> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { id, name, revision } = await findSource(services, tenantId, libraryName);
    const rows = await rowsIfUnchanged(services, tenantId, { name, revision });
    if (!rows) continue;
    for (let page = 0; page * ROWS_PER_PAGE < rows.length; page++) {
      const some = rows.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE);
      // What the model makes of a row is most of its size, and can be worked out again.
      const content = JSON.stringify(some.map((row) => ({ ...row, profile: undefined })));
      await services.store.jobs.appendLibraryPage(jobId, page, content);
    }
    return { id, name, revision, size: rows.length };
  }
  throw new StoreError("DATABASE_BUSY", "The library kept changing while it was read. Try again shortly.");
}

export function copiedLibrary(
  services: Services,
  tenantId: string,
  jobId: string,
  version: LibraryVersion,
): LibrarySource {
  async function fromCopy(): Promise<LibraryRow[]> {
    const copied: UnprofiledRow[] = [];
    for await (const page of services.store.jobs.libraryPages(jobId)) {
      copied.push(...(JSON.parse(page) as UnprofiledRow[]));
    }
    // Other jobs of this version would share an index that lacks rows. Their own copies are whole.
    if (copied.length < version.size) throw new Error("The job was deleted while its library was read.");
    return withProfiles(services.predictor.pool, copied);
  }
  return {
    ...version,
    // An id of its own, or this version and the library's latest would push each other out of memory.
    id: `${version.id} ${version.revision}`,
    rows: async () => (await rowsIfUnchanged(services, tenantId, version)) ?? fromCopy(),
  };
}

/** A library is read a page at a time, so its revision is checked afterwards too. */
async function rowsIfUnchanged(
  services: Services,
  tenantId: string,
  { name, revision }: Pick<LibraryVersion, "name" | "revision">,
): Promise<LibraryRow[] | undefined> {
  async function unchanged(): Promise<LibrarySource | undefined> {
    try {
      const source = await findSource(services, tenantId, name);
      return source.revision === revision ? source : undefined;
    } catch (error) {
      if (asStoreError(error)?.code === "NOT_FOUND") return undefined;
      throw error;
    }
  }
  const rows = await (await unchanged())?.rows();
  return rows && (await unchanged()) && rows;
}

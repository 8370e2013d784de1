import { LRUCache } from "lru-cache";
import type { Database } from "./database.js";
import { StoreError } from "./errors.js";
import { BUILT_IN_TENANTS } from "./tenant-ids.js";

export interface Usage {
  usedBytes: number;
  /** Null if there is no quota. */
  quotaBytes: number | null;
  jobBytes: number;
  libraryBytes: number;
}

/** For every tenant but the built-in ones, which are the operator's own. */
export const DEFAULT_QUOTA_MB = 5000;
const MB = 1_000_000;

/** Kept free for each record that has no result yet, so that a job that was accepted has room to end. */
const RESULT_BYTES = 1000;
/** A long read would hold up SQLite's next commit, and every lookup behind that. */
const ROWS_PER_READ = 5000;

export const inMegabytes = (bytes: number): string => (bytes / MB).toFixed(1).replace(/\.0$/, "");

/** What a tenant stores in jobs and libraries. Nothing is ever evicted to meet a quota; new data is refused. */
export class Quotas {
  private readonly bytesByRevision = new LRUCache<string, number>({ max: 10_000 });

  constructor(private readonly database: Database) {}

  async set(tenantId: string, quotaMb: number): Promise<void> {
    await this.database.prisma.tenant.update({ where: { id: tenantId }, data: { quotaMb } });
  }

  async usage(tenantId: string): Promise<Usage> {
    const [jobBytes, libraryBytes] = [await this.jobBytes(tenantId), await this.libraryBytes(tenantId)];
    return {
      usedBytes: jobBytes + libraryBytes,
      quotaBytes: await this.quotaOf(tenantId),
      jobBytes,
      libraryBytes,
    };
  }

  /** Rejects unless the tenant has room for what it has stored and `bytes` more. */
  async check(tenantId: string, bytes = 0): Promise<void> {
    const quota = await this.quotaOf(tenantId);
    if (quota === null) return;
    const { usedBytes, libraryBytes } = await this.usage(tenantId);
    if (usedBytes + bytes <= quota) return;
    throw new StoreError(
      "QUOTA_EXCEEDED",
      `This would pass your quota of ${inMegabytes(quota)} MB, so it was not stored. Your libraries take ` +
        `${inMegabytes(libraryBytes)} MB, and jobs count too. Delete some, or ask the operator for a larger quota.`,
    );
  }

  private async quotaOf(tenantId: string): Promise<number | null> {
    const quotaMb = (await this.database.prisma.tenant.findUnique({ where: { id: tenantId } }))?.quotaMb;
    if (quotaMb == null && BUILT_IN_TENANTS.includes(tenantId)) return null;
    return (quotaMb ?? DEFAULT_QUOTA_MB) * MB;
  }

  /** Neither database reads a text in order to give its `octet_length`. */
  private async jobBytes(tenantId: string): Promise<number> {
    const sums = await this.database.prisma.$queryRaw<{ bytes: number | null }[]>`
      SELECT CAST(SUM(octet_length("settings")) AS DOUBLE PRECISION) AS "bytes" FROM "Job" WHERE "tenantId" = ${tenantId}
      UNION ALL
      SELECT SUM(octet_length("content") + CASE WHEN "finishedAt" IS NULL THEN "size" * ${RESULT_BYTES} ELSE 0 END)
      FROM "Job" CROSS JOIN "JobChunk" WHERE "tenantId" = ${tenantId} AND "jobId" = "id"
      UNION ALL
      SELECT SUM(octet_length("content"))
      FROM "Job" CROSS JOIN "JobLibraryPage" WHERE "tenantId" = ${tenantId} AND "jobId" = "id"`;
    return sums.reduce((total, { bytes }) => total + Number(bytes), 0);
  }

  private async libraryBytes(tenantId: string): Promise<number> {
    let total = 0;
    for (const { id, name, revision } of await this.database.prisma.library.findMany({
      where: { tenantId },
    })) {
      const bytes = this.bytesByRevision.get(revision) ?? (await this.measurementBytes(id));
      this.bytesByRevision.set(revision, bytes);
      total += id.length + name.length + revision.length + bytes;
    }
    return total;
  }

  private async measurementBytes(libraryId: string): Promise<number> {
    for (let total = 0, after = 0; ;) {
      const [{ last, bytes }] = await this.database.prisma.$queryRaw<
        Record<"last" | "bytes", number | null>[]
      >`
        SELECT MAX("id") AS "last", SUM("bytes") AS "bytes" FROM (
          SELECT "id", octet_length("name") + octet_length("structure") + octet_length("profile") AS "bytes"
          FROM "LibraryMeasurement" WHERE "libraryId" = ${libraryId} AND "id" > ${after}
          ORDER BY "id" LIMIT ${ROWS_PER_READ}) AS page`;
      if (last === null) return total;
      [total, after] = [total + Number(bytes), Number(last)];
    }
  }
}

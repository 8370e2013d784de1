import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Transaction } from "./database.js";
import type { Job as JobRow } from "./generated/sqlite/client.js";
import { KEEP_JOBS_DAYS, type ChunkKey, type JobQueue } from "./job-queue.js";

export type JobStatus = "QUEUED" | "RUNNING" | "COMPLETED" | "CANCELLED" | "FAILED";

export interface StoredJob {
  id: string;
  name: string;
  settings: string;
  status: JobStatus;
  total: number;
  done: number;
  failed: number;
  error: string | null;
  createdAt: Date;
  finishedAt: Date | null;
  expiresAt: Date;
}

export interface Chunk {
  first: number;
  size: number;
  content: string;
}

const HOUR_MS = 3_600_000;
const KEEP_MS = KEEP_JOBS_DAYS * 24 * HOUR_MS;
/** SQLite shuts readers out while it commits, so a large job goes a few milliseconds at a time. */
const CHUNKS_PER_DELETE = 16;
/** The records of the largest chunk. A smaller one is as much work, and so must take as many turns. */
const TURNS_PER_CHUNK = 128;
/** Turns are 32-bit integers. They start again whenever the queue is empty; at this one it serves by age. */
const LAST_TURN = 2 ** 31 - 1;

const UNFINISHED = { stoppedAt: null, OR: [{ total: null }, { chunks: { some: { finishedAt: null } } }] };

/** Jobs and their chunks, whose content is text to this module. Reading a job takes its tenant. */
export class Jobs {
  private opened?: Promise<JobQueue>;

  constructor(private readonly database: Database) {}

  /** Opened when first needed, as most commands never need it. */
  queue(): Promise<JobQueue> {
    return (this.opened ??= this.database.openQueue(refill));
  }

  async close(): Promise<void> {
    await (await this.opened?.catch(() => undefined))?.close();
  }

  /** Starts to receive a job. Nobody sees it before `release`. */
  async begin(tenantId: string, name: string): Promise<string> {
    const id = randomUUID();
    await this.database.prisma.job.createMany({ data: { id, tenantId, name, settings: "" } });
    return id;
  }

  async append(jobId: string, chunks: readonly Chunk[]): Promise<void> {
    await this.database.prisma.jobChunk.createMany({ data: chunks.map((chunk) => ({ jobId, ...chunk })) });
  }

  async appendLibraryPage(jobId: string, position: number, content: string): Promise<void> {
    await this.database.prisma.jobLibraryPage.createMany({ data: { jobId, position, content } });
  }

  async *libraryPages(jobId: string): AsyncGenerator<string> {
    for (let position = 0; ; position++) {
      const page = await this.database.prisma.jobLibraryPage.findFirst({ where: { jobId, position } });
      if (!page) return;
      yield page.content;
    }
  }

  /** Makes the job visible and queues its chunks, both or neither. */
  async release(id: string, data: { total: number; settings: string; modelVersion: string }): Promise<void> {
    const queue = await this.queue();
    await this.database.prisma.$transaction(async (transaction) => {
      const { tenantId } = await transaction.job.findUniqueOrThrow({ where: { id } });
      const unfinished = await transaction.job.count({ where: { tenantId, ...UNFINISHED } });
      const fullChunks = (await transaction.jobChunk.count({ where: { jobId: id } })) - 1;
      const stride = unfinished * Math.max(1, Math.round((fullChunks * TURNS_PER_CHUNK) / data.total));
      const [{ serving }] = await transaction.$queryRaw<{ serving: number | bigint | null }[]>`
        SELECT MIN("firstTurn" + "stride" * CAST("first" AS BIGINT)) AS "serving"
        FROM "JobChunk" CROSS JOIN "Job"
        WHERE "finishedAt" IS NULL AND "id" = "jobId" AND "total" IS NOT NULL AND "stoppedAt" IS NULL`;
      const firstTurn = Math.min(Number(serving) + stride, LAST_TURN);
      await enqueue(
        queue,
        transaction,
        await transaction.job.update({ where: { id }, data: { ...data, firstTurn, stride } }),
      );
    });
  }

  /** Has every chunk done again by another model version, unless another runner has already seen to it. */
  async restart(id: string, from: string, to: string): Promise<void> {
    const queue = await this.queue();
    await this.database.prisma.$transaction(async (transaction) => {
      const [job] = await transaction.job.updateManyAndReturn({
        where: { id, modelVersion: from, stoppedAt: null },
        data: { modelVersion: to },
      });
      if (!job) return;
      await transaction.jobChunk.updateMany({
        where: { jobId: id, finishedAt: { not: null } },
        data: { finishedAt: null, failed: 0 },
      });
      await enqueue(queue, transaction, job);
    });
  }

  async find(tenantId: string, id: string): Promise<StoredJob | undefined> {
    // PostgreSQL would refuse some other text, such as a NUL.
    if (!/^[\da-f-]{36}$/.test(id)) return undefined;
    const where = { id, tenantId, total: { not: null } };
    return (await this.withProgress(await this.database.prisma.job.findMany({ where }))).at(0);
  }

  /** Newest first. */
  async list(tenantId: string, offset: number, limit: number): Promise<StoredJob[]> {
    const rows = await this.database.prisma.job.findMany({
      where: { tenantId, total: { not: null } },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      skip: offset,
      take: limit,
    });
    return this.withProgress(rows);
  }

  count(tenantId: string): Promise<number> {
    return this.database.prisma.job.count({ where: { tenantId, total: { not: null } } });
  }

  countUnfinished(tenantId: string): Promise<number> {
    return this.database.prisma.job.count({ where: { tenantId, ...UNFINISHED } });
  }

  /** Undefined if the chunk is finished, or its job was stopped or deleted. */
  async workOf({ jobId, first }: ChunkKey) {
    const [work] = await this.database.prisma.$queryRaw<
      Record<"tenantId" | "settings" | "modelVersion" | "content", string>[]
    >`
      SELECT "tenantId", "settings", "modelVersion", "content" FROM "JobChunk" JOIN "Job" ON "id" = "jobId"
      WHERE "jobId" = ${jobId} AND "first" = ${first}
        AND "finishedAt" IS NULL AND "total" IS NOT NULL AND "stoppedAt" IS NULL`;
    return work as typeof work | undefined;
  }

  /** Puts a chunk's results in place of its records, unless another runner has, or has restarted the job. */
  async finish(
    { jobId, first }: ChunkKey,
    modelVersion: string,
    content: string,
    failed: number,
  ): Promise<void> {
    await this.database.prisma.$transaction(async (transaction) => {
      // Also locks the job's row against a restart.
      const isCurrent = await transaction.$executeRaw`
        UPDATE "Job" SET "modelVersion" = ${modelVersion} WHERE "id" = ${jobId} AND "modelVersion" = ${modelVersion}`;
      if (!isCurrent) return;
      await transaction.$executeRaw`
        UPDATE "JobChunk" SET "content" = ${content}, "failed" = ${failed}, "finishedAt" = ${new Date()}
        WHERE "jobId" = ${jobId} AND "first" = ${first} AND "finishedAt" IS NULL`;
    });
  }

  /** Every finished chunk in order. Those of a job that was stopped may have gaps between them. */
  async *allFinishedChunks(jobId: string): AsyncGenerator<Chunk> {
    for (let next = 0; ;) {
      const chunk = await this.database.prisma.jobChunk.findFirst({
        where: { jobId, first: { gte: next } },
        orderBy: { first: "asc" },
      });
      if (!chunk) return;
      if (chunk.finishedAt) yield chunk;
      next = chunk.first + chunk.size;
    }
  }

  /** Finished chunks in order, from the one that holds record `offset` up to the first that is missing. */
  async *finishedChunks(jobId: string, offset = 0): AsyncGenerator<Chunk> {
    for (let next = offset; ;) {
      const chunk = await this.database.prisma.jobChunk.findFirst({
        where: { jobId, first: { lte: next } },
        orderBy: { first: "desc" },
      });
      if (!chunk?.finishedAt || chunk.first + chunk.size <= next) return;
      yield chunk;
      next = chunk.first + chunk.size;
    }
  }

  /** Cancels a job or, with an error, fails it. Its finished results stay. */
  async stop(id: string, error: string | null = null): Promise<void> {
    const data = { stoppedAt: new Date(), error };
    await this.database.prisma.job.updateMany({ where: { id, stoppedAt: null }, data });
    await this.deleteChunks({ jobId: id, finishedAt: null });
  }

  /** The job vanishes at once. If the rest is interrupted, `removeExpired` finishes it. */
  async remove(id: string): Promise<void> {
    const { prisma } = this.database;
    await prisma.job.updateMany({ where: { id }, data: { total: null, stoppedAt: new Date() } });
    await this.deleteChunks({ jobId: id });
    await prisma.job.deleteMany({ where: { id } });
  }

  async removeAllOf(tenantId: string): Promise<void> {
    for (const { id } of await this.database.prisma.job.findMany({ where: { tenantId } }))
      await this.remove(id);
  }

  /** Old jobs, and what is left of uploads whose server was killed. */
  async removeExpired(now = Date.now()): Promise<void> {
    const olderThan = (ms: number) => ({ lt: new Date(now - ms) });
    const expired = await this.database.prisma.job.findMany({
      where: { OR: [{ createdAt: olderThan(KEEP_MS) }, { total: null, createdAt: olderThan(HOUR_MS) }] },
      select: { id: true },
    });
    for (const { id } of expired) await this.remove(id);
  }

  private async deleteChunks(where: { jobId: string; finishedAt?: null }): Promise<void> {
    const { jobChunk } = this.database.prisma;
    const chunks = await jobChunk.findMany({ where, select: { first: true }, orderBy: { first: "asc" } });
    for (let start = 0; start < chunks.length; start += CHUNKS_PER_DELETE) {
      const some = chunks.slice(start, start + CHUNKS_PER_DELETE).map(({ first }) => first);
      await jobChunk.deleteMany({ where: { ...where, first: { in: some } } });
      await sleep(1);
    }
  }

  private async withProgress(rows: JobRow[]): Promise<StoredJob[]> {
    if (rows.length === 0) return [];
    const sums = await this.database.prisma.jobChunk.groupBy({
      by: "jobId",
      where: { jobId: { in: rows.map(({ id }) => id) }, finishedAt: { not: null } },
      _sum: { size: true, failed: true },
      _max: { finishedAt: true },
    });
    return rows.map((row) => {
      const { id, name, settings, createdAt } = row;
      const progress = sums.find(({ jobId }) => jobId === id);
      const done = progress?._sum.size ?? 0;
      const status = statusOf(row, done);
      return {
        id,
        name,
        settings,
        status,
        total: row.total!,
        done,
        failed: progress?._sum.failed ?? 0,
        error: status === "FAILED" ? row.error : null,
        createdAt,
        finishedAt: status === "COMPLETED" ? progress!._max.finishedAt : row.stoppedAt,
        expiresAt: new Date(createdAt.getTime() + KEEP_MS),
      };
    });
  }
}

async function enqueue(queue: JobQueue, transaction: Transaction, { id, firstTurn, stride }: JobRow) {
  const chunks = await transaction.$queryRaw<ChunkKey[]>`
    SELECT "jobId", "first" FROM "JobChunk" WHERE "jobId" = ${id}`;
  await queue.add(
    transaction,
    chunks.map((chunk) => ({ ...chunk, turn: Math.min(firstTurn + stride * chunk.first, LAST_TURN) })),
  );
}

async function refill(queue: JobQueue, transaction: Transaction): Promise<void> {
  for (const job of await transaction.job.findMany({ where: { ...UNFINISHED, total: { not: null } } }))
    await enqueue(queue, transaction, job);
}

function statusOf({ total, stoppedAt, error }: JobRow, done: number): JobStatus {
  if (done === total) return "COMPLETED";
  if (stoppedAt) return error === null ? "CANCELLED" : "FAILED";
  return done > 0 ? "RUNNING" : "QUEUED";
}

import type { Client } from "../client.js";
import type { ChunkKey, JobQueue } from "../job-queue.js";

/** With one process there is nobody to agree with: the unfinished chunks are themselves the queue. */
export function sqliteQueue(prisma: Client): JobQueue {
  const held = new Set<string>();
  const nameOf = ({ jobId, first }: ChunkKey) => `${jobId} ${first}`;
  return {
    add: () => Promise.resolve(),
    async take() {
      // CROSS JOIN makes SQLite start from the index of waiting chunks.
      const waiting = await prisma.$queryRaw<ChunkKey[]>`
        SELECT "jobId", "first" FROM "JobChunk" CROSS JOIN "Job" ON "id" = "jobId"
        WHERE "finishedAt" IS NULL AND "total" IS NOT NULL AND "stoppedAt" IS NULL
        ORDER BY "firstTurn" + "stride" * "first", "createdAt" LIMIT ${held.size + 1}`;
      const chunk = waiting.find((key) => !held.has(nameOf(key)));
      if (!chunk) return undefined;
      held.add(nameOf(chunk));
      const release = () => Promise.resolve(void held.delete(nameOf(chunk)));
      return { ...chunk, discard: release, giveBack: release };
    },
    close: () => Promise.resolve(),
  };
}

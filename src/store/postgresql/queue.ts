import type { Pool } from "pg";
import { PgBoss } from "pg-boss";
import type { Database, Transaction } from "../database.js";
import { driverMessage, StoreError } from "../errors.js";
import { KEEP_JOBS_DAYS, type ChunkKey, type JobQueue, type Refill } from "../job-queue.js";

const QUEUE = "protomer-chunks";
/** A chunk takes about a second. One that is held this long is offered again, as its runner has probably died. */
const HOLD_SECONDS = 60;
/** How often to look for such chunks. */
const CHECK_SECONDS = 5;

const through = (client: Transaction) => ({
  executeSql: async (text: string, values: unknown[] = []) => ({
    rows: await client.$queryRawUnsafe<unknown[]>(text, ...values),
  }),
});

/** Messages hold only ids, so erasing a tenant leaves nothing of it here. */
export async function postgresqlQueue(
  database: Database,
  pool: Pool,
  schema: string,
  refill: Refill,
): Promise<JobQueue> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schema: `"${schema}"`,
    superviseIntervalSeconds: CHECK_SECONDS,
    monitorIntervalSeconds: CHECK_SECONDS,
    // What follows serves features that are not used, and would query the database for nothing.
    schedule: false,
    flowIntervalSeconds: 3600,
    monitorVacuum: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  // These are failures of its upkeep during an outage, which is tried again and which the runner reports.
  boss.on("error", () => {});
  const queue: JobQueue = {
    async add(transaction, chunks) {
      const messages = chunks.map(({ turn, ...data }) => ({ data, priority: -turn }));
      await boss.insert(QUEUE, messages, { db: through(transaction) });
    },
    async take() {
      // Through Prisma, whose errors tell an outage from a fault.
      const db = through(database.prisma);
      const message = (await boss.fetch<ChunkKey>(QUEUE, { db })).at(0);
      return (
        message && {
          ...message.data,
          discard: async () => void (await boss.deleteJob(QUEUE, message.id, { db })),
          // Given the message and not its id, pg-boss leaves alone a chunk that another runner has taken since.
          giveBack: async () => void (await boss.fail(QUEUE, message, undefined, { db })),
        }
      );
    },
    close: () => boss.stop({ graceful: false }),
  };

  async function install(transaction: Transaction): Promise<void> {
    await boss.start();
    await boss.createQueue(QUEUE, {
      expireInSeconds: HOLD_SECONDS,
      retentionSeconds: KEEP_JOBS_DAYS * 24 * 3600,
      // The runner decides when a job has failed. A message that was given up would leave it waiting for ever.
      retryLimit: 2 ** 30,
    });
    const messages = await transaction.$queryRawUnsafe<unknown[]>(`SELECT 1 FROM "${schema}".job LIMIT 1`);
    if (messages.length === 0) await refill(queue, transaction);
  }

  try {
    await database.changeSchema(install);
  } catch (error) {
    await queue.close();
    const message = `Cannot set up the job queue in the schema "${schema}": ${driverMessage(error)}`;
    throw new StoreError("DATABASE_UNUSABLE", message);
  }
  return queue;
}

import type { Pool } from "pg";
import PgBoss from "pg-boss";
import type { Database, Transaction } from "../database.js";
import { driverMessage, StoreError } from "../errors.js";
import { KEEP_JOBS_DAYS, type ChunkKey, type JobQueue } from "../job-queue.js";

const QUEUE = "protomer-chunks";
/** A chunk takes about a second. One that is held this long is offered again, as its runner has probably died. */
const HOLD_SECONDS = 60;

const through = (client: Transaction) => ({
  executeSql: async (text: string, values: unknown[]) => ({
    rows: await client.$queryRawUnsafe<unknown[]>(text, ...values),
  }),
});

/** Messages hold only ids, so erasing a tenant leaves nothing of it here. */
export async function postgresqlQueue(database: Database, pool: Pool, schema: string): Promise<JobQueue> {
  const db = { executeSql: (text: string, values: unknown[]) => pool.query(text, values) };
  const boss = new PgBoss({ db, schema, schedule: false, maintenanceIntervalSeconds: 5 });
  // These are failures of its upkeep during an outage, which is tried again and which the runner reports.
  boss.on("error", () => {});
  const close = () => boss.stop({ graceful: false });
  const install = async () => {
    await boss.start();
    await boss.createQueue(QUEUE, {
      name: QUEUE,
      expireInSeconds: HOLD_SECONDS,
      retentionMinutes: KEEP_JOBS_DAYS * 24 * 60,
      // The runner decides when a job has failed. A message that was given up would leave it waiting for ever.
      retryLimit: 2 ** 30,
    });
  };
  try {
    await database.changeSchema(install);
  } catch (error) {
    await close();
    const message = `Cannot set up the job queue in the schema "${schema}": ${driverMessage(error)}`;
    throw new StoreError("DATABASE_UNUSABLE", message);
  }

  /** pg-boss swallows every error of its query, so that an outage would look like an empty queue. */
  async function fetch() {
    let query: Promise<unknown> | undefined;
    const executeSql = (text: string, values: unknown[]) =>
      (query = through(database.prisma).executeSql(text, values));
    const messages = await boss.fetch<ChunkKey>(QUEUE, { db: { executeSql } });
    await query;
    return messages.at(0);
  }

  return {
    async add(transaction, chunks) {
      const messages = chunks.map(({ turn, ...data }) => ({ name: QUEUE, data, priority: -turn }));
      await boss.insert(messages, { db: through(transaction) });
    },
    async take() {
      const message = await fetch();
      return (
        message && {
          ...message.data,
          discard: () => boss.deleteJob(QUEUE, message.id),
          giveBack: () => boss.fail(QUEUE, message.id),
        }
      );
    },
    close,
  };
}

import type { Socket } from "node:net";
import pg from "pg";

const CONNECT_TIMEOUT_MS = 10_000;
const SILENCE_MS = 30_000;

const socketOf = (client: pg.ClientBase) => (client as pg.Client).connection.stream as Socket;

/**
 * Drops a connection that is in use and stays silent. The driver's own `query_timeout` would leave it open,
 * and Prisma would put it back in the pool in the middle of its transaction.
 */
export class WatchedPool extends pg.Pool {
  private longTasks = 0;

  constructor(connectionString: string, schema?: string) {
    super({
      connectionString,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      max: 12,
      // Prisma names the schema in its own queries, but not in raw ones.
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg-pool awaits onConnect, whatever its types say.
      ...(schema && { onConnect: (client: pg.ClientBase) => client.query(`SET search_path TO "${schema}"`) }),
    });
    // An idle connection that breaks is replaced, and the next query tells of any outage.
    this.on("error", () => {});
    this.on("connect", (client) => {
      const socket = socketOf(client);
      socket.on("timeout", () => (this.longTasks > 0 ? socket.setTimeout(SILENCE_MS) : socket.destroy()));
    });
    this.on("acquire", (client) => socketOf(client).setTimeout(SILENCE_MS));
    this.on("release", (_error, client) => socketOf(client).setTimeout(0));
  }

  /** For work that may rightly take minutes. */
  async patiently(work: () => Promise<unknown>): Promise<void> {
    this.longTasks++;
    await work().finally(() => this.longTasks--);
  }
}

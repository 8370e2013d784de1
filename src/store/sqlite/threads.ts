import workerpool from "workerpool";
import { packagePath } from "../../package-path.js";
import type { Connection } from "./connection.js";

/** Up to `count` connections, each on a thread of its own. A call goes to whichever is free. */
export function connectOnThreads(path: string, count: number): Connection {
  const pool = workerpool.pool(packagePath("dist/store/sqlite/thread.js"), {
    workerType: "thread",
    minWorkers: 1,
    maxWorkers: count,
    // A thread cannot take all the flags that the program may have been started with.
    workerThreadOpts: { workerData: path, execArgv: [] },
  });
  return {
    query: async (sql, values) => pool.exec<Connection["query"]>("query", [sql, values]),
    script: async (sql) => pool.exec<Connection["script"]>("script", [sql]),
    close: async () => void (await pool.terminate()),
  };
}

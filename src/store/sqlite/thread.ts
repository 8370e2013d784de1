// The program of a thread that holds one connection.
import { workerData } from "node:worker_threads";
import workerpool from "workerpool";
import { connectHere } from "./connection.js";

const connection = connectHere(workerData as string);
workerpool.worker(
  {
    query: (sql: string, values: unknown[]) => connection.query(sql, values),
    script: (sql: string) => connection.script(sql),
  },
  { onTerminate: () => connection.close() },
);

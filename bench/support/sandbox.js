import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startPostgres } from "../../scripts/postgres-server.js";
import { Client } from "./client.js";

export const PROTOMER = fileURLToPath(new URL("../../dist/bundle/protomer.js", import.meta.url));

/** An empty database, a folder, and the processes that use them. */
export class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "protomer-bench-"));
  databaseFile = join(this.folder, "protomer.db");
  /** @type {Awaited<ReturnType<typeof startPostgres>> | undefined} */
  postgres;
  /** @type {(() => Promise<string>)[]} */
  #stops = [];

  /**
   * Leaves nothing behind, whatever happens.
   * @template T
   * @param {"sqlite" | "postgresql"} provider @param {(sandbox: Sandbox) => Promise<T>} work
   */
  static async use(provider, work) {
    const sandbox = new Sandbox();
    try {
      if (provider === "postgresql") sandbox.postgres = await startPostgres();
      return await work(sandbox);
    } catch (error) {
      const errors = (await sandbox.#stop()).match(/.*"level":"error".*/g) ?? [];
      for (const line of errors.slice(0, 20)) console.error(line);
      throw error;
    } finally {
      await sandbox.#stop();
      sandbox.postgres?.remove();
      rmSync(sandbox.folder, { recursive: true });
    }
  }

  /** Stops every process, and gives their logs. */
  async #stop() {
    return (await Promise.all(this.#stops.map((stop) => stop()))).join("");
  }

  get databaseUrl() {
    return this.postgres?.url ?? `file:${this.databaseFile}`;
  }

  /** Runs a command on this database, and gives what it printed. @param {string[]} args */
  async run(...args) {
    const env = { ...process.env, DATABASE_URL: this.databaseUrl };
    return (await promisify(execFile)(process.execPath, [PROTOMER, ...args], { env })).stdout.trim();
  }

  /**
   * Resolves when the command says that it is ready.
   * @param {"serve" | "worker"} command @param {string[]} prefix a command that becomes the one after it
   */
  async start(command, environment = {}, prefix = []) {
    const env = { ...process.env, PORT: "0", ...environment, DATABASE_URL: this.databaseUrl };
    const [program, ...args] = [...prefix, process.execPath, PROTOMER, command];
    const child = spawn(program, args, { env });
    const [exited, log] = [once(child, "exit"), text(child.stderr)];
    /** @param {NodeJS.Signals} [signal] */
    const stop = (signal) => (child.kill(signal), exited);
    this.#stops.push(() => stop().then(() => log));
    for await (const line of createInterface(child.stdout)) {
      return { pid: /** @type {number} */ (child.pid), line, log, stop };
    }
    throw new Error(`protomer ${command} did not start: ${await log}`);
  }

  /** @param {string[]} [prefix] */
  async serve(environment = {}, prefix) {
    const server = await this.start("serve", environment, prefix);
    return { ...server, client: new Client(/http:[^ ]+:\d+/.exec(server.line)?.[0] ?? "") };
  }
}

// A throw-away PostgreSQL server on loopback, for tests.
import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

function programFolder() {
  const { status, stdout } = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

export function isPostgresInstalled() {
  return existsSync(join(programFolder(), "initdb"));
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "protomer-postgres-"));
  const account = unprivilegedAccount();
  if (account) chownSync(folder, account.uid, account.gid);
  /** @param {string} program @param {string[]} args */
  const run = (program, args) =>
    execFileSync(join(programFolder(), program), ["-D", "data", ...args], {
      cwd: folder,
      stdio: "pipe",
      ...account,
    });

  const password = randomUUID();
  writeFileSync(join(folder, "password"), password);
  run("initdb", ["-U", "protomer", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-sync"]);
  const port = await freePort();
  const options = `-h 127.0.0.1 -p ${port} -k '' -c fsync=off`;
  const start = () => void run("pg_ctl", ["-l", "log", "-o", options, "start"]);
  const stop = () => void run("pg_ctl", ["-m", "fast", "stop"]);
  start();
  return {
    url: `postgresql://protomer:${password}@127.0.0.1:${port}/postgres`,
    start,
    stop,
    pid: () => parseInt(readFileSync(join(folder, "data/postmaster.pid"), "utf8")),
    remove() {
      if (existsSync(join(folder, "data/postmaster.pid"))) stop();
      rmSync(folder, { recursive: true });
    },
  };
}

/** PostgreSQL refuses to run as root. */
function unprivilegedAccount() {
  if (process.getuid?.() !== 0) return undefined;
  /** @param {string} flag */
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { readSettings } from "../../src/server/settings.js";
import { startServer } from "../../src/server/start.js";
import { PROTOMER } from "./command.js";
import { cleanUpLater, temporaryDatabase, type Provider } from "./databases.js";

/** Sends a GraphQL request, and gives the HTTP status beside `data` and `errors`. */
export function clientOf(url: string, key?: string) {
  const authorization = key && { authorization: `Bearer ${key}` };
  const ask = async (query: string, variables?: object) => {
    const response = await fetch(`${url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...authorization },
      body: JSON.stringify({ query, variables }),
    });
    return { status: response.status, ...(await response.json()) };
  };
  /** Any other route: a POST if there is a body. */
  const send = (path: string, body?: BodyInit) =>
    fetch(url + path, { method: body === undefined ? "GET" : "POST", headers: { ...authorization }, body });
  return Object.assign(ask, { send });
}

/** The whole service in this process, on a new database and a free port. `ask` is the local tenant, whatever keys are made. */
export async function temporaryServer(provider: Provider = "sqlite", environment: NodeJS.ProcessEnv = {}) {
  const databaseUrl = environment.DATABASE_URL ?? (await temporaryDatabase(provider));
  const defaults = {
    PORT: "0",
    PROTOMER_WORKERS: "1",
    PROTOMER_LOG_LEVEL: "error",
    PROTOMER_REQUIRE_KEYS: "false",
  };
  const server = await startServer(readSettings({ ...defaults, ...environment, DATABASE_URL: databaseUrl }));
  cleanUpLater(() => server.close());
  const { url, store } = server;
  return {
    url,
    store,
    databaseUrl,
    ask: clientOf(url),
    /** A client with a new key of the named tenant. */
    clientFor: async (tenant: string) =>
      clientOf(url, (await store.keys.create(await store.tenants.ensure(tenant))).key),
  };
}

/** `protomer serve` as a process of its own, for tests that signal or kill it. */
export async function serverProcess(databaseUrl: string, environment: NodeJS.ProcessEnv = {}) {
  const env = { ...process.env, PORT: "0", PROTOMER_WORKERS: "1", ...environment, DATABASE_URL: databaseUrl };
  const child = spawn(process.execPath, [PROTOMER, "serve"], { env });
  const [exited, log] = [once(child, "exit"), text(child.stderr)];
  cleanUpLater(() => (child.kill(), exited));
  for await (const line of createInterface(child.stdout)) {
    const url = /(http:\S+)\/graphql/.exec(line)?.[1];
    if (url) return { url, child, exited, log, ask: clientOf(url) };
  }
  throw new Error(`The server did not start: ${await log}`);
}

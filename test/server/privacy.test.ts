import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { protomer } from "../support/command.js";
import { cleanUpLater, temporaryFolder } from "../support/databases.js";
import { clientOf, serverProcess, temporaryServer } from "../support/server.js";

async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

test("a start and a prediction open no connection, and write nothing outside the data folder", async () => {
  const proxied: string[] = [];
  const proxy = createServer((socket) => {
    proxied.push("a connection");
    socket.destroy();
  });
  const address = `http://127.0.0.1:${await portOf(proxy)}`;
  cleanUpLater(() => proxy.close());

  const home = temporaryFolder();
  // Native code goes by the proxy. Node's own sockets ignore it, so each of those leaves a file instead.
  const watcher = `${temporaryFolder()}/watcher.cjs`;
  writeFileSync(
    watcher,
    `require("node:net").Socket.prototype.connect = function () {
      require("node:fs").writeFileSync(process.env.HOME + "/opened a socket", "");
      return this;
    };`,
  );
  const env = {
    // Nothing is inherited: jest's environment turns the telemetry off, and would hide that the product does not.
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
    ORT_DISABLE_TELEMETRY: undefined,
    ...Object.fromEntries(
      ["http_proxy", "https_proxy", "all_proxy"]
        .flatMap((name) => [name, name.toUpperCase()])
        .map((name) => [name, address]),
    ),
    HOME: home,
    TMPDIR: home,
    NODE_OPTIONS: `--require "${watcher}"`,
    PORT: "0",
    PROTOMER_WORKERS: "1",
  };

  const { ask, child, exited } = await serverProcess("", env);
  expect((await ask('{ molecule(structure: "NCC(=O)O") { smiles } }')).data.molecule.smiles).toBe("NCC(=O)O");
  expect((await protomer("", ["predict", "CCN"], { env })).status).toBe(0);
  child.kill();
  await exited;

  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect({ proxied, files: files.map(({ name }) => name) }).toEqual({ proxied: [], files: ["protomer.db"] });
});

const nginx = ["/usr/sbin/nginx"].find((path) => existsSync(path)) ?? "nginx";
const withNginx = process.env.CI || !spawnSync(nginx, ["-v"]).error ? test : test.skip;

/** With nothing but `proxy_pass`, which rewrites Host and adds no forwarding header. */
async function behindNginx(url: string): Promise<string> {
  const folder = temporaryFolder();
  const probe = createServer();
  const port = await portOf(probe);
  await once(probe.close(), "close");
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${paths.join(" ")} server { listen 127.0.0.1:${port}; location / { proxy_pass ${url}; } } }`,
  );
  const child = spawn(nginx, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const exited = once(child, "exit");
  cleanUpLater(() => (child.kill(), exited));
  const front = `http://127.0.0.1:${port}`;
  while (child.exitCode === null && !(await fetch(`${front}/livez`).catch(() => false))) await sleep(50);
  return front;
}

withNginx("behind nginx, the first key shuts strangers out for good", async () => {
  const { url, store } = await temporaryServer("sqlite", { PROTOMER_REQUIRE_KEYS: "" });
  const front = await behindNginx(url);
  const stranger = clientOf(front);
  const statuses = async () => {
    await sleep(60);
    const routes = await Promise.all([stranger.send("/metrics"), stranger.send("/jobs", "CCO")]);
    return [(await stranger("{ jobCount }")).status, ...routes.map(({ status }) => status)];
  };
  expect(await statuses()).toEqual([200, 200, 202]);

  const { id, key } = await store.keys.create(await store.tenants.ensure("acme"));
  expect(await statuses()).toEqual([401, 401, 401]);
  expect((await clientOf(front, key)("{ jobCount }")).data).toEqual({ jobCount: 0 });

  await store.keys.revoke(id);
  await store.tenants.erase("acme");
  expect(await statuses()).toEqual([401, 401, 401]);
});

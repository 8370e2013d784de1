import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { nginxPath } from "../../scripts/browsers.js";
import { cleanUpLater, temporaryFolder } from "../support/databases.js";

/** nginx cannot take any free port by itself. */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** nginx in front of a server, set up as docs/workbench.md says. */
export async function startProxy(serverUrl: string, path: string) {
  const [folder, port] = [temporaryFolder(), await freePort()];
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; user ${userInfo().username}; events {}
    http {
      access_log access.log; ${buffers.join(" ")}
      server {
        listen 127.0.0.1:${port};
        location ${path} {
          proxy_pass ${serverUrl}/;
          proxy_set_header Host $http_host;
          client_max_body_size 0;
        }
      }
    }`,
  );
  const nginx = spawn(nginxPath, ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "ignore" });
  const exited = once(nginx, "exit");
  cleanUpLater(() => (nginx.kill(), exited));
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}${path}healthz`).catch(() => undefined))) {
    if (nginx.exitCode !== null) throw new Error(readFileSync(join(folder, "error.log"), "utf8"));
    await sleep(50);
  }
  return { url, log: () => readFileSync(join(folder, "access.log"), "utf8") };
}

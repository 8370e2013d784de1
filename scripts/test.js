// `npm test`: runs jest, with a throw-away PostgreSQL server where PostgreSQL is installed.
import { spawnSync } from "node:child_process";
import { chromiumPath, firefoxPath, nginxPath } from "./browsers.js";
import { isPostgresInstalled, startPostgres } from "./postgres-server.js";

const postgres = !process.env.TEST_POSTGRES_URL && isPostgresInstalled() ? await startPostgres() : undefined;
const postgresUrl = process.env.TEST_POSTGRES_URL ?? postgres?.url;

// Ctrl-C reaches jest directly; this process stays to remove the server.
process.on("SIGINT", () => {});
const jest = [
  "--experimental-vm-modules",
  "--disable-warning=ExperimentalWarning",
  "node_modules/jest/bin/jest.js",
];
const { status } = spawnSync(process.execPath, [...jest, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, TEST_POSTGRES_URL: postgresUrl },
});
postgres?.remove();

if (!postgresUrl)
  console.error("Skipped the PostgreSQL tests: install PostgreSQL, or set TEST_POSTGRES_URL.");
if (!chromiumPath)
  console.error("Skipped the browser tests: install Chromium, or set CHROMIUM to a browser's path.");
if (!firefoxPath) console.error("Skipped the Firefox test: install firefox-esr, or set FIREFOX to its path.");
if (!nginxPath) console.error("Skipped the test of the page behind a proxy: install nginx.");
if (!process.env.TRAINING_ENV)
  console.error(
    "Skipped the tests that need Python: set TRAINING_ENV to an environment from training/environment.yml.",
  );
process.exitCode = status ?? 1;

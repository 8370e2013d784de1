import pg from "pg";
import { killDuringJob, killDuringWrites } from "../../bench/soak/kills.js";
import { mutations } from "../../bench/soak/mutations.js";
import { Sandbox } from "../../bench/support/sandbox.js";
import { isPostgresInstalled } from "../../scripts/postgres-server.js";

/** Spares the test the minute for which a dead worker's chunks are held. */
async function shortenHolds({ postgres }) {
  if (!postgres) return;
  const client = new pg.Client(postgres.url);
  await client.connect();
  await client
    .query("UPDATE public_pgboss.job SET expire_seconds = 1 WHERE state = 'active'")
    .finally(() => client.end());
}

// Each check throws unless all is well. They read /proc, and start a PostgreSQL server of their own.
describe.each(["sqlite", "postgresql"])("short soak checks on %s", (provider) => {
  const canRun = process.platform === "linux" && (provider === "sqlite" || isPostgresInstalled());
  (process.env.CI || canRun ? test : test.skip).each([
    [
      "kill -9 loses no acknowledged measurement",
      (sandbox) => killDuringWrites(sandbox, 1),
      "measurements kept",
    ],
    [
      "a job resumes after kill -9",
      (sandbox) => killDuringJob(sandbox, 1, () => shortenHolds(sandbox)),
      "there once",
    ],
    ["damaged structures and requests cause no fault", (sandbox) => mutations(sandbox, 1500), "no fault"],
  ])(
    "%s",
    async (_, check, outcome) => expect(await Sandbox.use(provider, check)).toContain(outcome),
    300_000,
  );
});

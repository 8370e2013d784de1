// `npm run soak [NAME…]`: the long checks of durability and robustness. The tests run short forms of most.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Option, program } from "commander";
import { Sandbox } from "../support/sandbox.js";
import { fairness } from "./fairness.js";
import { killDuringJob, killDuringWrites } from "./kills.js";
import { LOADS } from "./loads.js";
import { flatMemory, largeJob } from "./memory.js";
import { mutations } from "./mutations.js";
import { fillDisk, freezeDatabase, restartDatabase } from "./outages.js";

/** @type {("sqlite" | "postgresql")[]} */
const BOTH = ["sqlite", "postgresql"];

/** @type {Record<string, [typeof BOTH, (sandbox: Sandbox) => Promise<string>]>} */
const CHECKS = {
  fairness: [BOTH, (sandbox) => fairness(sandbox, program.opts())],
  frozen: [["postgresql"], freezeDatabase],
  "kill-writes": [BOTH, (sandbox) => killDuringWrites(sandbox, 20)],
  "kill-job": [BOTH, (sandbox) => killDuringJob(sandbox, 20)],
  restart: [["postgresql"], restartDatabase],
  "full-disk": [BOTH, fillDisk],
  mutations: [["sqlite"], (sandbox) => mutations(sandbox, 100_000)],
  memory: [["sqlite"], (sandbox) => flatMemory(sandbox, 100_000)],
  "large-job": [BOTH, (sandbox) => largeJob(sandbox, program.opts())],
};
/** A million molecules take longer than all the rest together. */
const USUAL = Object.keys(CHECKS).filter((name) => name !== "large-job");

/** Runs this script again in a private namespace, where its temporary folder is a small disk in memory. */
function onSmallDisk() {
  const folder = mkdtempSync(join(tmpdir(), "protomer-disk-"));
  // The inner unshare gives up being root, which PostgreSQL refuses to be.
  const script =
    'mount -t tmpfs -o size=128m tmpfs "$TMPDIR" && exec unshare --map-user=1000 --map-group=1000 "$@"';
  const again = [process.execPath, process.argv[1], "full-disk"];
  const { status } = spawnSync(
    "unshare",
    ["--map-root-user", "--mount", "sh", "-c", script, "sh", ...again],
    {
      env: { ...process.env, TMPDIR: folder, ON_SMALL_DISK: "true" },
      stdio: "inherit",
    },
  );
  rmSync(folder, { recursive: true });
  if (status !== 0) process.exitCode = 1;
}

const { args } = program
  .addArgument(new Argument("[checks...]").choices(Object.keys(CHECKS)))
  .addOption(new Option("--database <name>", "only this one").choices(BOTH))
  .addOption(new Option("--loads <names...>", "of fairness").choices(Object.keys(LOADS)))
  .option("--seconds <number>", "of each load of fairness", Number, 4)
  .option("--molecules <number>", "of large-job", Number, 1_000_000)
  .option("--distinct <number>", "how many of those differ; by default all", Number)
  .parse();
for (const name of args.length > 0 ? args : USUAL) {
  if (name === "full-disk" && !process.env.ON_SMALL_DISK) {
    onSmallDisk();
    continue;
  }
  const [providers, check] = CHECKS[name];
  for (const provider of providers.filter((each) => each === (program.opts().database ?? each))) {
    const outcome = await Sandbox.use(provider, check).catch((error) => {
      process.exitCode = 1;
      return `FAILED: ${error.stack}`;
    });
    console.log(`${name} on ${provider}: ${outcome}`);
  }
}

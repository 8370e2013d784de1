#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { checkNodeVersion } from "../node-version.js";
import { packagePath } from "../package-path.js";
import { asStoreError } from "../store/errors.js";
import { tuneEngine } from "../workers/tune-engine.js";
import { addCacheCommand } from "./commands/cache.js";
import { addDatasetsCommand } from "./commands/datasets.js";
import { addEvaluateCommand } from "./commands/evaluate.js";
import { EXIT } from "./exit-codes.js";
import { addKeysCommand } from "./commands/keys.js";
import { addLibrariesCommand } from "./commands/libraries.js";
import { addPredictCommand } from "./commands/predict.js";
import { addProtonateCommand } from "./commands/protonate.js";
import { addServeCommand } from "./commands/serve.js";
import { addTenantsCommand } from "./commands/tenants.js";
import { refuseRepeatedOptions } from "./repeated-options.js";
import { addWorkerCommand } from "./commands/worker.js";

/** Each command imports its heavy modules inside its action, so that the others start quickly. */
const COMMANDS = [
  addPredictCommand,
  addProtonateCommand,
  addServeCommand,
  addWorkerCommand,
  addLibrariesCommand,
  addEvaluateCommand,
  addDatasetsCommand,
  addCacheCommand,
  addKeysCommand,
  addTenantsCommand,
];

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };

const program = new Command("protomer")
  .description("Microstates, pKa values, populations and logD of small molecules")
  .version(version)
  .exitOverride()
  .addHelpText(
    "after",
    `
Data is kept in the database at DATABASE_URL, by default a file in your data folder.
Exit codes: ${EXIT.success} success, ${EXIT.someRecordsFailed} some records failed, ${EXIT.couldNotRun} could not run.`,
  );
for (const addCommand of COMMANDS) addCommand(program);
refuseRepeatedOptions(program);

// Messages that nobody reads any more, as after `2>&1 | head`, must not cost a run its output.
process.stderr.on("error", () => {});

try {
  checkNodeVersion();
  tuneEngine("command");
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has already printed its message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.couldNotRun;
  } else {
    console.error(`error: ${asStoreError(error)?.forOperator ?? (error as Error).message}`);
    process.exitCode = EXIT.couldNotRun;
  }
}

import type { Command } from "commander";
import { stopSignal } from "../stop-signal.js";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("run the jobs that servers have queued in PostgreSQL")
    .addHelpText(
      "after",
      `
Example:
  DATABASE_URL=postgresql://protomer@localhost/protomer PROTOMER_WORKERS=8 protomer worker

Start as many as you like, on any machines. Jobs are described in docs/jobs.md.`,
    )
    .action(work);
}

async function work(): Promise<void> {
  const { readSettings } = await import("../../server/settings.js");
  const settings = readSettings(process.env);
  if (settings.provider === "sqlite") {
    throw new Error(
      "A worker needs DATABASE_URL=postgresql://…. On SQLite, `protomer serve` runs the jobs itself.",
    );
  }
  const { createLogger } = await import("../../server/logger.js");
  const { openServices } = await import("../../server/services.js");
  const services = await openServices(settings, createLogger(settings.logLevel));
  try {
    await services.predictor.warmUp();
    const stopRequested = stopSignal();
    await services.runJobs();
    console.log("Protomer's worker is ready.");
    await stopRequested;
  } finally {
    await services.close();
  }
}

import type { Command } from "commander";
import { stopSignal } from "../stop-signal.js";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("start the GraphQL API and the workbench")
    .option("--port <number>", "overrides PORT (default 4000; 0 takes any free port)")
    .option("--host <address>", "overrides PROTOMER_HOST (default 127.0.0.1; beyond loopback needs API keys)")
    .addHelpText(
      "after",
      `
Examples:
  protomer serve
  DATABASE_URL=postgresql://protomer@localhost/protomer protomer serve --host 0.0.0.0

The other settings are described in docs/deployment.md.`,
    )
    .action(serve);
}

async function serve({ port, host }: { port?: string; host?: string }): Promise<void> {
  const { readSettings } = await import("../../server/settings.js");
  const { env } = process;
  const settings = readSettings({ ...env, PORT: port ?? env.PORT, PROTOMER_HOST: host ?? env.PROTOMER_HOST });
  const { startServer } = await import("../../server/start.js");
  const server = await startServer(settings);
  const stopRequested = stopSignal();
  console.log(`Protomer is ready at ${server.url}/graphql`);
  await stopRequested;
  await server.close();
}

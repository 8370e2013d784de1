import type { Command } from "commander";
import { isoDay, printListing } from "../listing.js";
import { wholeNumber } from "../parse-arguments.js";
import { withStore } from "../with-store.js";

export function addTenantsCommand(program: Command): void {
  const tenants = program
    .command("tenants")
    .description("list tenants, set the quota of one, or erase all its data")
    .addHelpText(
      "after",
      "\nExamples:\n  protomer tenants quota acme 20000\n  protomer tenants erase acme --yes",
    );

  tenants
    .command("list")
    .description("list the tenants with their cached molecules, and what their jobs and libraries take")
    .action(() =>
      withStore(async (store) => {
        const { inMegabytes } = await import("../../store/quotas.js");
        const rows = [];
        for (const { id, name, createdAt } of await store.tenants.list()) {
          const { usedBytes, quotaBytes } = await store.quotas.usage(id);
          const molecules = String(await store.cache.count({ tenantId: id }));
          const quota = quotaBytes === null ? "none" : inMegabytes(quotaBytes);
          rows.push([name, isoDay(createdAt), molecules, inMegabytes(usedBytes), quota]);
        }
        printListing(["name", "created", "molecules", "used MB", "quota MB"], rows);
      }),
    );

  tenants
    .command("quota")
    .description("set how much a tenant may store in jobs and libraries; nothing is deleted to meet it")
    .argument("<name>")
    .argument("<megabytes>", "a whole number", wholeNumber(0, 1e9))
    .action((name: string, megabytes: number) =>
      withStore(async (store) => {
        await store.quotas.set(await store.tenants.idOf(name), megabytes);
        console.log(`The quota of ${name} is ${megabytes} MB.`);
      }),
    );

  tenants
    .command("erase")
    .description("delete a tenant with its keys, structures and all else that it stored")
    .argument("<name>")
    .option("--yes", "confirm; an erasure cannot be undone")
    .action((name: string, { yes }: { yes?: true }) =>
      withStore(async (store) => {
        await store.tenants.idOf(name);
        if (!yes) throw new Error(`Erasing ${name} cannot be undone. Add --yes to go ahead.`);
        await store.tenants.erase(name);
        console.log(`Erased all data of ${name}.`);
      }),
    );
}

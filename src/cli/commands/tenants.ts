import type { Command } from "commander";
import { isoDay, printListing } from "../listing.js";
import { withStore } from "../with-store.js";

export function addTenantsCommand(program: Command): void {
  const tenants = program
    .command("tenants")
    .description("list tenants, or erase all the data of one")
    .addHelpText("after", "\nExample:\n  protomer tenants erase acme --yes");

  tenants
    .command("list")
    .description("list the tenants and how many molecules each has in the cache")
    .action(() =>
      withStore(async (store) => {
        const rows = [];
        for (const { id, name, createdAt } of await store.tenants.list()) {
          rows.push([name, isoDay(createdAt), String(await store.cache.count({ tenantId: id }))]);
        }
        printListing(["name", "created", "molecules"], rows);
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

import type { Command } from "commander";
import { isoDay, printListing } from "../listing.js";
import { withStore } from "../with-store.js";

export function addKeysCommand(program: Command): void {
  const keys = program
    .command("keys")
    .description("create, list and revoke API keys")
    .addHelpText("after", '\nExample:\n  protomer keys create --tenant acme --label "registration system"');

  keys
    .command("create")
    .description("print a new key; it cannot be shown again")
    .requiredOption("--tenant <name>", "whose data the key opens; a new name creates the tenant")
    .option("--label <text>", "a note on what the key is for")
    .action(({ tenant, label }: { tenant: string; label?: string }) =>
      withStore(async (store) => {
        const isFirst = !(await store.keys.anyEverMade());
        const { id, key } = await store.keys.create(await store.tenants.ensure(tenant), label);
        console.error(`Created key ${id} for ${tenant}. Send it as "Authorization: Bearer KEY".`);
        if (isFirst) {
          console.error(
            "From now on servers refuse requests without a key. For your own data, create one for the tenant local.",
          );
        }
        console.log(key);
      }),
    );

  keys
    .command("list")
    .description("list all keys, without their secrets")
    .action(async () => {
      const summaries = await withStore((store) => store.keys.list());
      printListing(
        ["id", "tenant", "created", "state", "label"],
        summaries.map(({ id, tenant, createdAt, revokedAt, label }) => [
          id,
          tenant,
          isoDay(createdAt),
          revokedAt ? `revoked ${isoDay(revokedAt)}` : "active",
          label,
        ]),
      );
    });

  keys
    .command("revoke")
    .description("stop a key from working, on running servers too; the tenant's data stays")
    .argument("<id>", "as `protomer keys list` shows it")
    .action(async (id: string) => {
      await withStore((store) => store.keys.revoke(id));
      console.log(`Revoked key ${id}.`);
    });
}

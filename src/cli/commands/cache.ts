import { InvalidArgumentError, type Command } from "commander";
import type { ReadOptions } from "../../formats/read-records.js";
import { addReadOptions } from "../file-options.js";
import { withPredictor } from "../with-predictor.js";
import { withStore } from "../with-store.js";

const DAY_MS = 86_400_000;

interface PruneOptions {
  olderThan?: number;
  tenant?: string;
  all?: true;
}

export function addCacheCommand(program: Command): void {
  const cache = program
    .command("cache")
    .description("preload public molecules, or prune stored predictions")
    .addHelpText(
      "after",
      "\nExamples:\n  protomer cache preload drugs.smi\n  protomer cache prune --older-than 365",
    );

  addReadOptions(cache.command("preload"))
    .description("predict a file's molecules and let every tenant look them up by InChIKey")
    .argument("<file>", "any that `predict` reads; it must hold nothing confidential")
    .action(async (file: string, options: ReadOptions & { inputFormat?: ReadOptions["format"] }) => {
      const { preload } = await import("../preload.js");
      await withPredictor((predictor) =>
        preload(predictor, file, { ...options, format: options.inputFormat }),
      );
    });

  cache
    .command("prune")
    .description("forget molecules; their InChIKeys stop answering until they are sent again")
    .option("--older-than <days>", "those predicted more than this many days ago", parseDays)
    .option("--tenant <name>", 'those of one tenant ("public" for preloaded ones)')
    .option("--all", "every molecule of every tenant")
    .action(prune);
}

async function prune({ olderThan, tenant, all }: PruneOptions): Promise<void> {
  if ((olderThan === undefined && tenant === undefined) !== Boolean(all)) {
    throw new Error("Say what to prune: --older-than, --tenant or both, or else --all.");
  }
  const removed = await withStore(async (store) => {
    const count = await store.cache.prune({
      tenantId: tenant === undefined ? undefined : await store.tenants.idOf(tenant),
      storedBefore:
        olderThan === undefined ? undefined : new Date(Math.max(0, Date.now() - olderThan * DAY_MS)),
    });
    await store.compact();
    return count;
  });
  console.log(`Molecules removed from the cache: ${removed}`);
}

function parseDays(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("Expected a number of days, such as 90.");
  return Number(text);
}

import type { Command } from "commander";
import { findPublicSet, ALL_SETS } from "../../evaluation/public-sets.js";
import { EXIT } from "../exit-codes.js";
import { isoDay, printListing } from "../listing.js";
import { withPredictor } from "../with-predictor.js";
import { withStore } from "../with-store.js";

const NAMES = ALL_SETS.map(({ name }) => name);

export function addDatasetsCommand(program: Command): void {
  const datasets = program
    .command("datasets")
    .description("download or list public sets of measured pKa, logD and logP values")
    .addHelpText(
      "after",
      "\nExamples:\n  protomer datasets pull\n  protomer datasets pull sampl6 --from downloads/",
    );

  datasets
    .command("pull")
    .description("download sets, check their checksums and store them")
    .argument("[names...]", `${NAMES.join(", ")} (default: all)`)
    .option("--from <folder>", "read copies of the files from a folder, with no network")
    .action(pull);

  datasets.command("list").description("show each set's size, licence and credit").action(list);
}

async function pull(names: string[], { from }: { from?: string }): Promise<void> {
  const sets = (names.length > 0 ? names : NAMES).map((name) => {
    const set = findPublicSet(name);
    if (!set) throw new Error(`There is no public set called "${name}". Choose from ${NAMES.join(", ")}.`);
    return set;
  });
  const { DatasetPuller } = await import("../../evaluation/pull.js");
  let failed = 0;
  await withPredictor(async ({ pool }, store) => {
    const puller = new DatasetPuller(store.datasets, pool, from);
    for (const set of sets) {
      try {
        console.log(`${set.name}: ${await puller.pull(set)} values. ${set.credit}. Licence: ${set.licence}.`);
      } catch (error) {
        failed++;
        console.error(`error: ${set.name} was not stored. ${(error as Error).message}`);
      }
    }
  });
  if (failed > 0) process.exitCode = failed === sets.length ? EXIT.couldNotRun : EXIT.someRecordsFailed;
}

async function list(): Promise<void> {
  const stored = await withStore((store) => store.datasets.list());
  printListing(
    ["name", "values", "pulled", "licence", "credit"],
    ALL_SETS.map((set) => {
      const pulled = stored.find(({ name }) => name === set.name);
      const { name, licence, credit } = pulled ?? set;
      return [name, String(pulled?.size ?? ""), pulled ? isoDay(pulled.pulledAt) : "no", licence, credit];
    }),
  );
}

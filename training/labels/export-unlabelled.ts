import { join } from "node:path";
import { readRecords } from "#src/formats/read-records.js";
import { readSplit } from "./split.js";
import { TensorSetWriter } from "./tensor-set.js";
import { parentOf } from "./usable-rows.js";

/** Pairs of sites grow with the square, so a few large peptides would take most of the time. */
const MAX_SITES = 30;

/** Writes drug-like structures for the teachers to label. The approved drugs stay unseen, for checks and timing. */
export async function exportUnlabelled(dataFolder: string, workFolder: string): Promise<void> {
  const { isEligible } = await readSplit(workFolder);
  const writer = new TensorSetWriter(join(workFolder, "unlabelled"));
  for await (const record of readRecords(join(dataFolder, "unlabelled/chembl.smi.gz"))) {
    if (record.error !== undefined) continue;
    const parent = parentOf(record.structure);
    if (parent && parent.sites.length <= MAX_SITES && isEligible(parent)) writer.add(parent, []);
  }
  writer.close();
  console.log(`unlabelled: ${writer.size} molecules`);
}

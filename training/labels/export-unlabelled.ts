import { join } from "node:path";
import { loadMeasured } from "./measured.js";
import { TensorSetWriter } from "./tensor-set.js";
import { standardisedRows } from "./usable-rows.js";

/** Pairs of sites grow with the square, so a few large peptides would take most of the time. */
const MAX_SITES = 30;

/** Writes drug-like structures for the teachers to label. The approved drugs stay unseen, for checks and timing. */
export async function exportUnlabelled(dataFolder: string, workFolder: string): Promise<void> {
  const { isEligible } = await loadMeasured(dataFolder);
  const writer = new TensorSetWriter(join(workFolder, "unlabelled"));
  for await (const [{ parent }] of standardisedRows(join(dataFolder, "unlabelled/chembl.smi.gz"))) {
    if (parent.sites.length > 0 && parent.sites.length <= MAX_SITES && isEligible(parent))
      writer.add(parent, []);
  }
  writer.close();
  console.log(`unlabelled: ${writer.size} molecules`);
}

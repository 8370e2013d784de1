import { join } from "node:path";
import { calculatedExamples } from "./calculated.js";
import { MAX_TRAINING_SITES } from "./labels.js";
import { readSplit } from "./split.js";
import { tautomerBounds } from "./rule-bounds.js";
import { TensorSetWriter } from "./tensor-set.js";

export async function exportCalculated(dataFolder: string, workFolder: string): Promise<void> {
  const { isEligible } = await readSplit(workFolder);
  const writer = new TensorSetWriter(join(workFolder, "calculated"));
  for await (const { parent, labels } of calculatedExamples(dataFolder)) {
    if (labels.length === 0 || parent.sites.length > MAX_TRAINING_SITES || !isEligible(parent)) continue;
    writer.add(parent, [...labels, ...tautomerBounds(parent)]);
  }
  writer.close();
  console.log(`calculated: ${writer.size} molecules`);
}

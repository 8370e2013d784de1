import { join } from "node:path";
import { type Example, MAX_TRAINING_SITES } from "./labels.js";
import { tautomerBounds } from "./rule-bounds.js";
import { readSplit, type Split } from "./split.js";
import { tautomerExamples } from "./tautomers.js";
import { TensorSetWriter } from "./tensor-set.js";
import {
  loadTextbook,
  type Recalled,
  recalledForms,
  recalledPartitions,
  textbookLabels,
} from "./textbook.js";
import { trimmed } from "./trim.js";

/** Writes `name` and `held-out-name`, without the benchmarks' molecules. */
function writeSets(workFolder: string, name: string, split: Split, examples: readonly Example[]): void {
  const [fitted, heldOut] = [name, `held-out-${name}`].map(
    (set) => new TensorSetWriter(join(workFolder, set)),
  );
  for (const { parent, labels } of examples) {
    if (parent.sites.length <= MAX_TRAINING_SITES && !split.isBenchmark(parent))
      (split.isRecallHeldOut(parent) ? heldOut : fitted).add(parent, labels);
  }
  for (const writer of [fitted, heldOut]) writer.close();
  console.log(`${name}: ${fitted.size} molecules, and ${heldOut.size} held out`);
}

function toExample(recalled: Recalled): Example {
  const parent = trimmed(recalled.parent, MAX_TRAINING_SITES);
  if (!parent) return { parent: recalled.parent, labels: [] };
  return { parent, labels: [...textbookLabels({ ...recalled, parent }), ...tautomerBounds(parent)] };
}

export async function exportTextbook(dataFolder: string, workFolder: string): Promise<void> {
  const split = await readSplit(workFolder);
  const textbook = await loadTextbook();
  const ladders = textbook.filter(({ isCorrection }) => !isCorrection).map(toExample);
  writeSets(workFolder, "textbook", split, [...ladders, ...(await recalledForms("forms.tsv"))]);
  const corrections = textbook.filter(({ isCorrection }) => isCorrection).map(toExample);
  writeSets(workFolder, "corrections", split, [
    ...corrections,
    ...(await recalledForms("corrected-forms.tsv")),
  ]);
  writeSets(workFolder, "ions", split, await recalledPartitions());
  writeSets(workFolder, "tautomers", split, await tautomerExamples(dataFolder));
}

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { Network } from "#src/ml/network/network.js";
import { assignSteps, isOnlyInChembl, missOf } from "./assign-steps.js";
import { HELD_OUT_SPLITS } from "./held-out.js";
import { MAX_TRAINING_SITES } from "./labels.js";
import { ladderOf } from "./ladder.js";
import { measuredLabels, tautomerExamples } from "./measured-labels.js";
import { loadMeasured } from "./measured.js";
import { suspectPapers } from "./suspect-papers.js";
import { TensorSetWriter } from "./tensor-set.js";
import { isPKbEntry } from "./wrong-entries.js";

/** Held-out molecules of this size count as drug-like, and are the ones that choices are made on. */
const DRUG_LIKE_HEAVY_ATOMS = 18;
/** A stated value this far from the frozen network is nearly always a wrong entry, and would rule a score. */
const WRONG_ENTRY = 5;

/** Writes the tensors for fine-tuning and validation, and beside each a table of its values with their steps. */
export async function exportMeasured(
  dataFolder: string,
  workFolder: string,
  frozenNetwork: string,
): Promise<void> {
  const { molecules, isEligible } = await loadMeasured(dataFolder);
  const usable = molecules.filter(({ parent }) => parent.sites.length <= MAX_TRAINING_SITES);
  const energies = await (await Network.load(frozenNetwork)).predict(usable.map(({ parent }) => parent));
  const splits = ["measured", ...HELD_OUT_SPLITS].map((name) => ({
    name,
    writer: new TensorSetWriter(join(workFolder, name)),
    table: [] as object[],
  }));

  const ladders = usable.map(({ parent }, index) => ladderOf(parent, energies[index]));
  const suspects = suspectPapers(usable, ladders);
  usable.forEach(({ parent, values, isHeldOut }, index) => {
    const ladder = ladders[index];
    const trusted = values.filter(
      (value) => !isOnlyInChembl(value) || value.rows.some(({ paper }) => !suspects.has(paper)),
    );
    // A held-out pKb entry is still scored: a rule that was written with those values in view must not flatter us.
    const assigned = assignSteps(trusted, ladder).filter((pair) =>
      isHeldOut
        ? !pair.isAmbiguous && missOf(pair) < WRONG_ENTRY
        : !isPKbEntry(parent, pair.value.pKa, pair.step.fromCharge),
    );
    if (assigned.length === 0) return;
    const { writer, table } =
      splits[!isHeldOut ? 0 : parent.graph.atoms.length >= DRUG_LIKE_HEAVY_ATOMS ? 1 : 2];
    writer.add(parent, measuredLabels(parent, assigned, ladder));
    for (const { value, step } of assigned) {
      const paper = value.rows.find((row) => row.paper)?.paper;
      table.push({
        smiles: parent.smiles,
        pKa: value.pKa.toFixed(3),
        fromCharge: step.fromCharge,
        inchiKey: parent.inchiKey,
        paper,
      });
    }
  });

  for await (const { parent, labels } of tautomerExamples(dataFolder)) {
    if (parent.sites.length > MAX_TRAINING_SITES || !isEligible(parent)) continue;
    splits[0].writer.add(parent, labels);
  }

  console.log(
    `curated: ${molecules.length} molecules, ${molecules.flatMap(({ values }) => values).length} values`,
  );
  for (const { name, writer, table } of splits) {
    writer.close();
    await writeFile(join(workFolder, `${name}.tsv`), stringify(table, { header: true, delimiter: "\t" }));
    console.log(`${name}: ${writer.size} molecules, ${table.length} pKa values`);
  }
}

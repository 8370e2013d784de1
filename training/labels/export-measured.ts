import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { range } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { Network } from "#src/ml/network/network.js";
import { assignSteps, missOf, type ValueOnStep } from "./assign-steps.js";
import { HELD_OUT_SPLITS, JUDGED_WRONG } from "./held-out.js";
import { MAX_TRAINING_SITES } from "./labels.js";
import { ladderOf } from "./ladder.js";
import { measuredLabels } from "./measured-labels.js";
import type { MeasuredMolecule } from "./measured.js";
import { skeletonOf } from "./skeleton.js";
import { readSplit, type Split } from "./split.js";
import { TensorSetWriter } from "./tensor-set.js";
import { trimmed } from "./trim.js";
import { loadVerdicts, verdictKey } from "./verdicts.js";

/** Held-out molecules of this size count as drug-like, and are the ones that choices are made on. */
const DRUG_LIKE_HEAVY_ATOMS = 18;
/** An unconfirmed value this far from the frozen network is nearly always a wrong entry, and would rule a score. */
const WRONG_ENTRY = 5;
/** The values to fit are written in parts, so that training/review can leave one out at a time. */
const FOLDS = 4;

export const foldOf = (parent: Parent): number =>
  createHash("sha256")
    .update(`fold ${skeletonOf(parent)}`)
    .digest()
    .readUInt32BE() % FOLDS;

export const summable = (split: Split): MeasuredMolecule[] =>
  split.measured().flatMap(({ parent: whole, values }) => {
    const parent = trimmed(whole, MAX_TRAINING_SITES);
    return parent ? [{ parent, values }] : [];
  });

/** Writes the tensors for fine-tuning and validation, and tables of their values with their steps. */
export async function exportMeasured(workFolder: string, frozenNetwork: string): Promise<void> {
  const split = await readSplit(workFolder);
  const verdicts = loadVerdicts();
  const molecules = summable(split);
  const energies = await (await Network.load(frozenNetwork)).predict(molecules.map(({ parent }) => parent));
  const sets = [...range(FOLDS).map((fold) => `measured-${fold}`), ...HELD_OUT_SPLITS];
  const writers = new Map(sets.map((name) => [name, new TensorSetWriter(join(workFolder, name))]));
  const tables = new Map(
    ["measured", ...HELD_OUT_SPLITS, JUDGED_WRONG].map((name) => [name, [] as object[]]),
  );

  molecules.forEach(({ parent, values }, index) => {
    const ladder = ladderOf(parent, energies[index]);
    const verdictOn = ({ pKa }: { pKa: number }) => verdicts.get(verdictKey(parent, pKa));
    const list = (table: string, pairs: ValueOnStep[]) =>
      tables.get(table)!.push(...pairs.map((pair) => rowOf(parent, pair)));
    let assigned = assignSteps(values, ladder, verdictOn);
    let [table, set] = ["measured", `measured-${foldOf(parent)}`];
    if (split.isHeldOut(parent)) {
      table = set = HELD_OUT_SPLITS[parent.graph.atoms.length >= DRUG_LIKE_HEAVY_ATOMS ? 0 : 1];
      assigned = assigned.filter(isScorable);
      // The verdicts were given with the misses in view, so the report also scores what they took away.
      const unjudged = assignSteps(values, ladder).filter(isScorable);
      list(
        JUDGED_WRONG,
        unjudged.filter(({ value }) => verdictOn(value)?.verdict === "wrong"),
      );
    }
    if (assigned.length > 0) writers.get(set)!.add(parent, measuredLabels(parent, assigned, ladder));
    list(table, assigned);
  });

  for (const writer of writers.values()) writer.close();
  for (const [name, table] of tables) {
    const text = stringify(table, {
      header: true,
      delimiter: "\t",
      columns: ["smiles", "pKa", "fromCharge", "inchiKey", "paper"],
    });
    await writeFile(join(workFolder, `${name}.tsv`), text);
    console.log(`${name}: ${table.length} pKa values`);
  }
}

const isScorable = (pair: ValueOnStep): boolean =>
  pair.isConfirmed ?? (!pair.isAmbiguous && missOf(pair) < WRONG_ENTRY);

const rowOf = ({ smiles, inchiKey }: Parent, { value, step }: ValueOnStep): object => ({
  smiles,
  pKa: value.pKa.toFixed(3),
  fromCharge: step.fromCharge,
  inchiKey,
  paper: value.rows.find((row) => row.paper)?.paper,
});

import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { readMeasurements } from "#src/formats/measurements/read-measurements.js";
import type { Network, SiteEnergies } from "#src/ml/network/network.js";
import { MAX_TRAINING_SITES } from "./labels.js";
import { trimmed } from "./trim.js";
import { type LadderStep, ladderOf } from "./ladder.js";

export interface ValueBesideNetwork {
  readonly parent: Parent;
  readonly pKa: number;
  readonly energies: SiteEnergies;
  /** The network's value for the same charge step. */
  readonly step: LadderStep;
}

/** Reads a table that `exportMeasured` wrote. */
export async function* assignedValues(
  workFolder: string,
  table: string,
  network: Network,
): AsyncGenerator<ValueBesideNetwork> {
  for await (const row of readMeasurements(join(workFolder, `${table}.tsv`))) {
    const where = `${table}.tsv, line ${row.line}`;
    if (row.problem !== undefined) throw new Error(`${where}: ${row.problem}`);
    const parent = trimmed(standardise(row.structure).parent, MAX_TRAINING_SITES)!;
    const [energies] = await network.predict([parent]);
    const step = ladderOf(parent, energies).find(({ fromCharge }) => fromCharge === row.fromCharge);
    if (!step) throw new Error(`${where}: the sites have changed since it was written.`);
    yield { parent, pKa: row.pKa, energies, step };
  }
}

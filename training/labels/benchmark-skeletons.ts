import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { readMeasurements } from "#src/formats/measurements/read-measurements.js";
import { readRecords } from "#src/formats/read-records.js";
import { skeletonKey } from "#src/measurements/measurement.js";
import { skeletonOf } from "./skeleton.js";
import { parentOf } from "./usable-rows.js";

/** Named one by one, so that a missing file stops the training instead of letting its molecules in. */
const PKA_BENCHMARKS = [
  "novartis.sdf",
  "novartis-acid-transitions.tsv",
  "novartis-base-transitions.tsv",
  "literature.sdf",
  "sampl.tsv",
];
/** With the column that holds the structure. */
const LIPOPHILICITY_BENCHMARKS = {
  "expansionrx-test.csv": "SMILES",
  "martel.csv": "smiles",
  "rtlogd-chembl32-test.csv": "smiles",
  "sampl6-logp.csv": "Isomeric SMILES",
  "sampl7-smiles.csv": "isomeric SMILES",
};

/** Two molecules that share either are one across tautomers, stereoisomers and isotopes. */
export const identitiesOf = (parent: Parent): string[] => [skeletonOf(parent), skeletonKey(parent.inchiKey)];

/** The identities of the molecules in every benchmark file. */
export async function loadBenchmarks(dataFolder: string): Promise<Set<string>> {
  const parents: (Parent | undefined)[] = [];
  for (const file of PKA_BENCHMARKS) {
    for await (const row of readMeasurements(join(dataFolder, "benchmarks", file))) {
      if (row.problem !== undefined) throw new Error(`${file}, line ${row.line}: ${row.problem}`);
      parents.push(standardise(row.structure).parent);
    }
  }
  for (const [file, structureColumn] of Object.entries(LIPOPHILICITY_BENCHMARKS)) {
    for await (const record of readRecords(join(dataFolder, "lipophilicity/benchmarks", file), {
      structureColumn,
    })) {
      if (record.error !== undefined) throw new Error(`${file}, line ${record.line}: ${record.error}`);
      // A structure that is refused here is refused in the training files too.
      parents.push(parentOf(record.structure));
    }
  }
  return new Set(parents.flatMap((parent) => (parent ? identitiesOf(parent) : [])));
}

export const isAmong = (identities: ReadonlySet<string>, parent: Parent): boolean =>
  identitiesOf(parent).some((identity) => identities.has(identity));

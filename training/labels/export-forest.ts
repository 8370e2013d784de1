/** Usage: node training/build/labels/export-forest.js DATA_FOLDER FINGERPRINTS.json */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { featureFingerprint, FINGERPRINT_BITS } from "#src/ml/forest/fingerprint.js";
import { loadRDKit } from "#src/chem/rdkit/rdkit.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { readMeasurements } from "#src/formats/measurements/read-measurements.js";
import { curate } from "#src/measurements/curate.js";
import type { Measurement } from "#src/measurements/measurement.js";
import { forestTrainingSet } from "#src/ml/training-set.js";
import { isAmong, loadBenchmarks } from "./benchmark-skeletons.js";

const [dataFolder, target] = process.argv.slice(2);
await loadRDKit();

const rows: Measurement[] = [];
for await (const row of readMeasurements(join(dataFolder, "measured", "baltruschat-pairs.tsv"))) {
  // The forest has no use for the charge step.
  if (row.problem === undefined) rows.push({ structure: row.structure, pKa: row.pKa });
}
const benchmarks = await loadBenchmarks(dataFolder);
const { measurements, dropped } = curate(rows, standardise);
const kept = measurements.filter(({ parent }) => !isAmong(benchmarks, parent));

const fingerprints = kept.map(({ parent }) => featureFingerprint(parent.smiles));
await writeFile(
  target,
  JSON.stringify({ bits: FINGERPRINT_BITS, fingerprints, pKa: kept.map(({ pKa }) => pKa) }),
);
forestTrainingSet.write(kept.map(({ parent }) => parent.inchiKey));
console.log(
  `${rows.length} rows: ${kept.length} values kept, ${measurements.length - kept.length} of benchmark molecules, ${dropped.length} unusable`,
);

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { readMeasurements } from "#src/formats/measurements/read-measurements.js";
import { skeletonKey } from "#src/measurements/measurement.js";
import { skeletonOf } from "./skeleton.js";

/** Returns a test for the molecules of every benchmark file, across tautomers, stereoisomers and isotopes. */
export async function loadBenchmarkTest(dataFolder: string): Promise<(parent: Parent) => boolean> {
  const folder = join(dataFolder, "benchmarks");
  const known = new Set<string>();
  const identities = (parent: Parent): string[] => [skeletonOf(parent), skeletonKey(parent.inchiKey)];
  for (const file of await readdir(folder)) {
    for await (const row of readMeasurements(join(folder, file))) {
      if (row.problem !== undefined) throw new Error(`${file}, line ${row.line}: ${row.problem}`);
      for (const identity of identities(standardise(row.structure).parent)) known.add(identity);
    }
  }
  return (parent) => identities(parent).some((identity) => known.has(identity));
}

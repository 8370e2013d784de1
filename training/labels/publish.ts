import { createHash } from "node:crypto";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { readMeasurements } from "#src/formats/measurements/read-measurements.js";
import { type ModelInfo, modelInfo } from "#src/ml/network/model-info.js";
import { Network } from "#src/ml/network/network.js";
import { networkTrainingSet, partitionTrainingSet } from "#src/ml/training-set.js";
import { packagePath } from "#src/package-path.js";
import { calibrate, calibratePartition } from "./calibrate.js";
import { HELD_OUT_SPLITS, heldOutResiduals, partitionResiduals } from "./held-out.js";
import { readSplit } from "./split.js";
import { loadTextbook, recalledPartitions } from "./textbook.js";

/** Puts a network into models/ that has not seen the held-out values, and calibrates it on them. */
export async function publish(workFolder: string, networkPath: string): Promise<void> {
  const network = await Network.load(networkPath);
  const calibration = calibrate(await heldOutResiduals(workFolder, network));
  const partition = calibratePartition(await partitionResiduals(workFolder, network));
  await install(networkPath, { calibration, partition }, workFolder, false);
}

/** Replaces it with its twin that was also fitted to them. No values are left to calibrate on, so the calibration stays. */
export function publishRefitted(workFolder: string, networkPath: string): Promise<void> {
  return install(networkPath, modelInfo, workFolder, true);
}

async function install(
  networkPath: string,
  { calibration, partition }: Pick<ModelInfo, "calibration" | "partition">,
  workFolder: string,
  isRefitted: boolean,
): Promise<void> {
  const trainedOn = new Set<string>();
  for (const table of ["measured", ...(isRefitted ? HELD_OUT_SPLITS : [])]) {
    for await (const row of readMeasurements(join(workFolder, `${table}.tsv`))) {
      if (row.problem === undefined) trainedOn.add(standardise(row.structure).parent.inchiKey);
    }
  }
  const { isBenchmark, isRecallHeldOut } = await readSplit(workFolder);
  const fittedKeys = (recalled: readonly { parent: Parent }[]): string[] =>
    recalled.flatMap(({ parent }) =>
      !isBenchmark(parent) && (isRefitted || !isRecallHeldOut(parent)) ? parent.inchiKey : [],
    );
  for (const key of fittedKeys(await loadTextbook())) trainedOn.add(key);
  const digest = createHash("sha256")
    .update(await readFile(networkPath))
    .update(JSON.stringify([calibration, partition]));
  const info: ModelInfo = {
    version: digest.digest("hex").slice(0, 10),
    trainingMolecules: trainedOn.size,
    calibration,
    partition,
  };
  await copyFile(networkPath, packagePath("models/network.onnx"));
  await writeFile(packagePath("models/network.json"), `${JSON.stringify(info, null, 2)}\n`);
  networkTrainingSet.write([...trainedOn]);
  const keys = JSON.parse(await readFile(join(workFolder, "lipophilicity-keys.json"), "utf8")) as Record<
    string,
    string[]
  >;
  const partitions = [
    ...keys.fitted,
    ...(isRefitted ? keys.heldOut : []),
    ...fittedKeys(await recalledPartitions()),
  ];
  partitionTrainingSet.write([...new Set(partitions)]);
}

import { readFileSync } from "node:fs";
import { packagePath } from "../../package-path.js";
import type { Calibration, PartitionCalibration } from "./uncertainty.js";

export type { Calibration, PartitionCalibration };

export interface ModelInfo {
  /** Changes whenever any prediction may: it is part of the cache key. */
  readonly version: string;
  /** Molecules with a measured or recalled pKa that the network was fitted to. */
  readonly trainingMolecules: number;
  readonly calibration: Calibration;
  readonly partition: PartitionCalibration;
}

export const modelInfo = JSON.parse(readFileSync(packagePath("models/network.json"), "utf8")) as ModelInfo;

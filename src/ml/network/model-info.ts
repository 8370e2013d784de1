import { readFileSync } from "node:fs";
import { packagePath } from "../../package-path.js";

/** Variances that add up to a prediction's: a constant, and factors on the two squared error estimates. */
export interface Calibration {
  readonly floor: number;
  readonly ensemble: number;
  readonly expected: number;
}

export interface ModelInfo {
  /** Changes whenever any prediction may: it is part of the cache key. */
  readonly version: string;
  /** Molecules with a measured pKa that the network was fitted to. */
  readonly trainingMolecules: number;
  readonly calibration: Calibration;
}

export const modelInfo = JSON.parse(readFileSync(packagePath("models/network.json"), "utf8")) as ModelInfo;

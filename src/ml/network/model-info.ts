import { readFileSync } from "node:fs";
import { packagePath } from "../../package-path.js";
import type { Calibration } from "./uncertainty.js";

export type { Calibration };

export interface ModelInfo {
  /** Changes whenever any prediction may: it is part of the cache key. */
  readonly version: string;
  /** Molecules with a measured pKa that the network was fitted to. */
  readonly trainingMolecules: number;
  readonly calibration: Calibration;
}

export const modelInfo = JSON.parse(readFileSync(packagePath("models/network.json"), "utf8")) as ModelInfo;

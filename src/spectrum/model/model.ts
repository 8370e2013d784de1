import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../../package-path.js";
import { SkeletonHashes } from "../../ml/skeleton-hashes.js";
import type { Coefficients } from "./predict.js";
import type { SiteClass } from "./sites.js";

export type SpectrumModel = Readonly<Record<SiteClass, Coefficients>>;

const PATH = packagePath("models/spectrum.json");
const DECIMALS = 4;

let shipped: SpectrumModel | undefined;

export function spectrumModel(): SpectrumModel {
  if (shipped) return shipped;
  const stored = JSON.parse(readFileSync(PATH, "utf8")) as Record<string, Record<string, number>>;
  const classes = Object.entries(stored).map(([name, values]): [string, Coefficients] => [
    name,
    new Map(Object.entries(values)),
  ]);
  return (shipped = Object.fromEntries(classes) as SpectrumModel);
}

export function writeSpectrumModel(model: SpectrumModel): void {
  const plain = (_: string, value: unknown): unknown => {
    if (typeof value === "number") return Number(value.toFixed(DECIMALS));
    return value instanceof Map ? Object.fromEntries([...(value as Coefficients)].sort()) : value;
  };
  writeFileSync(PATH, `${JSON.stringify(model, plain, 2)}\n`);
}

/** The molecules with a measured pKa that the coefficients were fitted to. */
export const spectrumTrainingSet = new SkeletonHashes("models/spectrum-training.bin");

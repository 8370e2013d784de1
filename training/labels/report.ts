import { mean } from "d3-array";
import { modelInfo } from "#src/ml/network/model-info.js";
import { Network } from "#src/ml/network/network.js";
import { calibrated } from "#src/ml/network/uncertainty.js";
import { Z_90 } from "./calibrate.js";
import { HELD_OUT_SPLITS, type Residual, heldOutResiduals } from "./held-out.js";

const SMALLEST_CLASS = 10;

/** Prints the held-out figures of the model card, as a Markdown table. */
export async function report(workFolder: string, networkPath: string): Promise<void> {
  const residuals = await heldOutResiduals(workFolder, await Network.load(networkPath));
  const sigma = ({ variances }: Residual): number => calibrated(variances, modelInfo.calibration);
  const print = (name: string, rows: readonly Residual[]): void => {
    if (rows.length < SMALLEST_CLASS) return;
    const rmse = Math.sqrt(mean(rows, ({ error }) => error ** 2)!).toFixed(2);
    const mae = mean(rows, ({ error }) => Math.abs(error))!.toFixed(2);
    const covered = (100 * mean(rows, (row) => Number(Math.abs(row.error) <= Z_90 * sigma(row)))!).toFixed(0);
    console.log(`| ${name} | ${rows.length} | ${rmse} | ${mae} | ${covered}% |`);
  };
  console.log("| held-out values | count | RMSE | MAE | in 90% interval |\n|---|---|---|---|---|");
  print("all", residuals);
  for (const split of HELD_OUT_SPLITS)
    print(
      split,
      residuals.filter((row) => row.split === split),
    );
  print(
    "second and later steps",
    residuals.filter(({ fromCharge, parent }) => Math.abs(fromCharge - 0.5 - parent.graph.charge) > 1),
  );
  const bySigma = residuals.toSorted((a, b) => sigma(a) - sigma(b));
  ["narrowest", "middle", "widest"].forEach((name, third) => {
    print(
      `${name} third of intervals`,
      bySigma.filter((_, rank) => Math.floor((3 * rank) / bySigma.length) === third),
    );
  });
  for (const group of new Set(residuals.map((row) => row.group).sort()))
    print(
      group,
      residuals.filter((row) => row.group === group),
    );
}

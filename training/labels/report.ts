import { groups, mean, sort } from "d3-array";
import { modelInfo } from "#src/ml/network/model-info.js";
import { Network } from "#src/ml/network/network.js";
import { partitionUncertainty } from "#src/ml/network/uncertainty.js";
import { sigmaOf, Z_90 } from "./calibrate.js";
import { heldOutResiduals, JUDGED_WRONG, partitionResiduals } from "./held-out.js";

const SMALLEST_CLASS = 10;

interface Miss {
  readonly error: number;
  readonly sigma: number;
}

function print(name: string, rows: readonly Miss[]): void {
  if (rows.length < SMALLEST_CLASS) return;
  const rmse = Math.sqrt(mean(rows, ({ error }) => error ** 2)!).toFixed(2);
  const mae = mean(rows, ({ error }) => Math.abs(error))!.toFixed(2);
  const covered = (100 * mean(rows, ({ error, sigma }) => Number(Math.abs(error) <= Z_90 * sigma))!).toFixed(
    0,
  );
  console.log(`| ${name} | ${rows.length} | ${rmse} | ${mae} | ${covered}% |`);
}

function printBy<Row extends Miss>(rows: readonly Row[], classOf: (row: Row) => string): void {
  for (const [name, own] of sort(groups(rows, classOf), ([name]) => name)) print(name, own);
}

/** Prints the held-out figures of the model card, as a Markdown table. */
export async function report(workFolder: string, networkPath: string): Promise<void> {
  const network = await Network.load(networkPath);
  const missesOf = async (tables?: string[]) =>
    (await heldOutResiduals(workFolder, network, tables)).map((row) => ({
      ...row,
      sigma: sigmaOf(row, modelInfo.calibration),
    }));
  const misses = await missesOf();
  console.log("| held-out values | count | RMSE | MAE | in 90% interval |\n|---|---|---|---|---|");
  print("all", misses);
  print("all, and those judged wrong", [...misses, ...(await missesOf([JUDGED_WRONG]))]);
  printBy(misses, ({ table }) => table);
  print(
    "steps at a double charge or more",
    misses.filter(({ isLaterStep }) => isLaterStep),
  );
  const bySigma = sort(misses, ({ sigma }) => sigma);
  printBy(
    bySigma,
    (row) =>
      `${["narrowest", "middle", "widest"][Math.floor((3 * bySigma.indexOf(row)) / bySigma.length)]} third of intervals`,
  );
  printBy(misses, ({ group }) => group);
  const partitions = await partitionResiduals(workFolder, network);
  printBy(
    partitions.map((row) => ({ ...row, sigma: partitionUncertainty(row, modelInfo.partition) })),
    ({ source }) => source,
  );
}

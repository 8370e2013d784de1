import { cross, group, least, quantile, range, sum } from "d3-array";
import type { Calibration, PartitionCalibration } from "#src/ml/network/model-info.js";
import { calibrated, partitionUncertainty } from "#src/ml/network/uncertainty.js";
import type { PartitionResidual, Residual } from "./held-out.js";

/** Half the width of a normal distribution's central 90%, in standard deviations. */
export const Z_90 = 1.645;
const FACTORS = [0, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128];
const WIDENINGS = range(-12, 13).map((step) => Number((1.05 ** step).toFixed(2)));
/** How far a class's logarithmic widening is expected to lie from none. It holds back the classes with few values. */
const WIDENING_SPREAD = 0.2;

type Scored = { readonly error: number };

/** Finds the mix of variances that explains the errors best, then scales it so that 90% intervals cover 90%. */
function fitMix<Row extends Scored>(
  rows: readonly Row[],
  sigma: (row: Row, mix: number[]) => number,
): number[] {
  const scores = (mix: number[]): number[] => rows.map((row) => Math.abs(row.error) / sigma(row, mix));
  // The Laplace likelihood, with its scale profiled out: a normal one would be ruled by a few wrong entries.
  const surprise = (mix: number[]): number =>
    sum(rows, (row) => Math.log(sigma(row, mix))) / rows.length + Math.log(sum(scores(mix)));
  const best = least(cross([1], FACTORS, FACTORS) as number[][], surprise)!;
  const scale = (quantile(scores(best), 0.9)! / Z_90) ** 2;
  return best.map((factor) => Number((factor * scale).toPrecision(3)));
}

/** The widening under which one class's errors are as large against their intervals as all errors are. */
function fitWidening(
  own: readonly Residual[],
  typicalScore: number,
  sigma: (row: Residual, widening: number) => number,
): number {
  const surprise = (widening: number): number =>
    sum(
      own,
      (row) => Math.log(sigma(row, widening)) + Math.abs(row.error) / sigma(row, widening) / typicalScore,
    ) +
    Math.log(widening) ** 2 / (2 * WIDENING_SPREAD ** 2);
  return least(WIDENINGS, surprise)!;
}

export function sigmaOf({ variances, group, isLaterStep }: Residual, calibration: Calibration): number {
  return calibrated(
    variances,
    calibration,
    (calibration.groups[group] ?? 1) * (isLaterStep ? calibration.laterSteps : 1),
  );
}

export function calibrate(residuals: readonly Residual[]): Calibration {
  const refitted = (widenings: Pick<Calibration, "groups" | "laterSteps">): Calibration => {
    const toCalibration = ([floor, ensemble, expected]: number[]) => ({
      floor,
      ensemble,
      expected,
      ...widenings,
    });
    return toCalibration(fitMix(residuals, (row, mix) => sigmaOf(row, toCalibration(mix))));
  };
  const plain = refitted({ groups: {}, laterSteps: 1 });
  const typicalScore = sum(residuals, (row) => Math.abs(row.error) / sigmaOf(row, plain)) / residuals.length;
  const groups = Object.fromEntries(
    [...group(residuals, (row) => row.group)].map(([name, own]) => [
      name,
      fitWidening(own, typicalScore, (row, widening) => calibrated(row.variances, plain, widening)),
    ]),
  );
  const laterSteps = fitWidening(
    residuals.filter((row) => row.isLaterStep),
    typicalScore,
    (row, widening) => sigmaOf(row, { ...plain, groups, laterSteps: widening }),
  );
  return refitted({ groups, laterSteps });
}

export function calibratePartition(residuals: readonly PartitionResidual[]): PartitionCalibration {
  const toCalibration = ([floor, expected, ionised]: number[]) => ({ floor, expected, ionised });
  return toCalibration(fitMix(residuals, (row, mix) => partitionUncertainty(row, toCalibration(mix))));
}

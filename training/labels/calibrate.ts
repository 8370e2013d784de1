import type { Calibration } from "#src/ml/network/model-info.js";
import { calibrated } from "#src/ml/network/uncertainty.js";
import type { Residual } from "./held-out.js";

/** Half the width of a normal distribution's central 90%, in standard deviations. */
export const Z_90 = 1.645;
const FACTORS = [0, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128];

/** Finds the mix of error estimates that explains the errors best, then scales it so that 90% intervals cover 90%. */
export function calibrate(residuals: readonly Residual[]): Calibration {
  const mixes = FACTORS.flatMap((ensemble) => FACTORS.map((expected) => ({ floor: 1, ensemble, expected })));
  const scores = (mix: Calibration): number[] =>
    residuals.map(({ error, variances }) => Math.abs(error) / calibrated(variances, mix));
  // The Laplace likelihood, with its scale profiled out: a normal one would be ruled by a few wrong entries.
  const surprises = mixes.map((mix) => {
    const logScales = residuals.reduce((sum, { variances }) => sum + Math.log(calibrated(variances, mix)), 0);
    return logScales / residuals.length + Math.log(scores(mix).reduce((sum, score) => sum + score));
  });
  const best = mixes[surprises.indexOf(Math.min(...surprises))];
  const ninetieth = scores(best).sort((a, b) => a - b)[Math.floor(0.9 * residuals.length)];
  const scaled = (factor: number): number => Number((factor * (ninetieth / Z_90) ** 2).toPrecision(3));
  return { floor: scaled(best.floor), ensemble: scaled(best.ensemble), expected: scaled(best.expected) };
}

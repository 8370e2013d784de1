/** The line through a site's nearest measured neighbours. */
import type { FitSettings } from "./settings.js";

export interface FitPoint {
  readonly raw: number;
  readonly measured: number;
  readonly weight: number;
}

/** corrected = a·raw + b */
export interface Line {
  readonly a: number;
  readonly b: number;
  /** Of the measurements about the line; absent when there are none. */
  readonly rmsd?: number;
}

const FIRST_NEIGHBOURS = 5;
export const MAX_NEIGHBOURS = 25;

function weightedMean(points: readonly FitPoint[], valueOf: (point: FitPoint) => number, ridge = 0): number {
  let [sum, total] = [0, ridge];
  for (const point of points) {
    sum += point.weight * valueOf(point);
    total += point.weight;
  }
  return sum / total;
}

/**
 * Weighted least squares, with a penalty on leaving a = 1 and no offset. A free line through five close values
 * would follow their noise.
 */
export function shrunkLine(
  points: readonly FitPoint[],
  { offsetRidge, slopeRidge }: FitSettings,
): Required<Line> {
  const centre = weightedMean(points, ({ raw }) => raw);
  const offset = weightedMean(points, ({ raw, measured }) => measured - raw, offsetRidge);
  let [covariance, variance] = [0, slopeRidge];
  for (const { raw, measured, weight } of points) {
    covariance += weight * (raw - centre) * (measured - raw);
    variance += weight * (raw - centre) ** 2;
  }
  const a = 1 + covariance / variance;
  const b = offset - (a - 1) * centre;
  return {
    a,
    b,
    rmsd: Math.sqrt(weightedMean(points, ({ raw, measured }) => (a * raw + b - measured) ** 2)),
  };
}

/**
 * Fits the first few of `points`, which come most similar first, and takes in one more for as long as that
 * lowers the RMSD. Undefined if the fit is not good.
 */
export function localFit(
  points: readonly FitPoint[],
  settings: FitSettings,
): (Line & { count: number }) | undefined {
  if (points.length === 0) return undefined;
  let count = Math.min(FIRST_NEIGHBOURS, points.length);
  let line = shrunkLine(points.slice(0, count), settings);
  // Judged without the shrinkage, or a large miss that all the neighbours share would count against them.
  if (!(shrunkLine(points.slice(0, count), { ...settings, offsetRidge: 0 }).rmsd <= settings.maxScatter))
    return undefined;
  for (; count < points.length; count++) {
    const wider = shrunkLine(points.slice(0, count + 1), settings);
    if (wider.rmsd >= line.rmsd) break;
    line = wider;
  }
  return { ...line, count };
}

import { rounded } from "../../rounded.js";

/** Variances that add up to a prediction's: a constant, and factors on the two squared error estimates. */
export interface Calibration {
  readonly floor: number;
  readonly ensemble: number;
  readonly expected: number;
  /** Factors on the error estimates of each group's sites; 1 for a group that is not named. */
  readonly groups: Readonly<Partial<Record<string, number>>>;
  /** A further factor for steps that start or end at a double charge or more. */
  readonly laterSteps: number;
}

/** Variances that add up to that of a logP or logD: a constant, and factors on the two parts of `PartitionDoubts`. */
export interface PartitionCalibration {
  readonly floor: number;
  readonly expected: number;
  readonly ionised: number;
}

/** As in `SiteEnergies`. */
interface ErrorEstimates {
  readonly deviations: readonly (readonly number[])[];
  readonly expectedError: readonly number[];
}

type Variances = Pick<Calibration, "ensemble" | "expected">;

/** The ensemble's variance, and the square of the network's own error estimate, for a sum of site energies. */
export function rawVariances(
  { deviations, expectedError }: ErrorEstimates,
  weights: readonly number[],
): Variances {
  let ensemble = 0;
  for (const member of deviations) {
    ensemble += member.reduce((sum, deviation, site) => sum + deviation * weights[site], 0) ** 2;
  }
  let expected = 0;
  let total = 0;
  weights.forEach((weight, site) => {
    expected += Math.abs(weight) * expectedError[site];
    total += Math.abs(weight);
  });
  return {
    ensemble: ensemble / Math.max(1, deviations.length),
    expected: total > 0 ? (expected / total) ** 2 : 0,
  };
}

export function calibrated(raw: Variances, { floor, ensemble, expected }: Calibration, widening = 1): number {
  return Math.sqrt(floor + widening ** 2 * (ensemble * raw.ensemble + expected * raw.expected));
}

export const isLaterStep = (fromCharge: number): boolean => fromCharge > 1 || fromCharge < 0;

/** Scales each site's error estimates by its group's factor. */
export function widenedByGroup<Energies extends ErrorEstimates>(
  energies: Energies,
  sites: readonly { readonly group: string }[],
  { groups }: Calibration,
): Energies {
  const widen = (values: readonly number[]) =>
    values.map((value, site) => rounded(value * (groups[sites[site].group] ?? 1), 3));
  return {
    ...energies,
    deviations: energies.deviations.map(widen),
    expectedError: widen(energies.expectedError),
  };
}

export interface PartitionDoubts {
  readonly expectedLogPError: number;
  /** The share of the molecules in water that has an ionised site. It brings in the errors of pKa and of ions' logP. */
  readonly ionisedShare: number;
}

/** One standard deviation of a logP or a logD. */
export function partitionUncertainty(
  { expectedLogPError, ionisedShare }: PartitionDoubts,
  { floor, expected, ionised }: PartitionCalibration,
): number {
  return Math.sqrt(floor + expected * expectedLogPError ** 2 + ionised * ionisedShare);
}

/**
 * One standard deviation of a pKa that moves by `weights[i]` for each unit of site i's pKa: one-hot for a
 * micro-pKa, and the change in occupancy across the step for a macro-pKa.
 */
export function uncertaintyOf(
  energies: ErrorEstimates & { readonly calibration: Calibration },
  weights: readonly number[],
  fromCharge = 0,
): number {
  const { calibration } = energies;
  return calibrated(
    rawVariances(energies, weights),
    calibration,
    isLaterStep(fromCharge) ? calibration.laterSteps : 1,
  );
}

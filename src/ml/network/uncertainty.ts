/** Variances that add up to a prediction's: a constant, and factors on the two squared error estimates. */
export interface Calibration {
  readonly floor: number;
  readonly ensemble: number;
  readonly expected: number;
}

/** As in `SiteEnergies`. */
interface ErrorEstimates {
  readonly deviations: readonly (readonly number[])[];
  readonly expectedError: readonly number[];
}

/** The ensemble's variance, and the square of the network's own error estimate, for a sum of site energies. */
export function rawVariances(
  { deviations, expectedError }: ErrorEstimates,
  weights: readonly number[],
): Omit<Calibration, "floor"> {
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

export function calibrated(
  raw: Omit<Calibration, "floor">,
  { floor, ensemble, expected }: Calibration,
): number {
  return Math.sqrt(floor + ensemble * raw.ensemble + expected * raw.expected);
}

/**
 * One standard deviation of a pKa that moves by `weights[i]` for each unit of site i's pKa: one-hot for a
 * micro-pKa, and the change in occupancy across the step for a macro-pKa.
 */
export function uncertaintyOf(
  energies: ErrorEstimates & { readonly calibration: Calibration },
  weights: readonly number[],
): number {
  return calibrated(rawVariances(energies, weights), energies.calibration);
}

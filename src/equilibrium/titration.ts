import { exp10, type PHRange } from "./energy-model.js";

/** Element k is the pKa of the step from k + 1 protons to k. `logSums` are those of the macrostates. */
export function macroPKas(logSums: readonly number[]): number[] {
  return logSums.slice(1).map((logSum, protons) => logSum - logSums[protons]);
}

/** The fraction of molecules with each number of protons. */
export function macrostateFractions(logSums: readonly number[], pH: number): number[] {
  // In one array, as a curve calls this for each of its points.
  const fractions = logSums.slice();
  let [largest, total] = [-Infinity, 0];
  for (let protons = 0; protons < fractions.length; protons++)
    largest = Math.max(largest, (fractions[protons] -= protons * pH));
  for (let protons = 0; protons < fractions.length; protons++)
    total += fractions[protons] = exp10(fractions[protons] - largest);
  for (let protons = 0; protons < fractions.length; protons++) fractions[protons] /= total;
  return fractions;
}

/** log10 of the summed weights of all macrostates at this pH. */
export function logTotal(logSums: readonly number[], pH: number): number {
  const logWeights = logSums.map((logSum, protons) => logSum - protons * pH);
  const largest = Math.max(...logWeights);
  return largest + Math.log10(logWeights.reduce((sum, logWeight) => sum + exp10(logWeight - largest), 0));
}

export function meanProtons(fractions: readonly number[]): number {
  return fractions.reduce((sum, fraction, protons) => sum + fraction * protons, 0);
}

/**
 * The pH at which molecules hold `protons` on average, or the end of the range that comes closest. This is
 * also where the macrostate with that many protons is most populated.
 */
export function pHWithMeanProtons(logSums: readonly number[], protons: number, range: PHRange): number {
  let { min, max } = range;
  while (max - min > 1e-7) {
    const middle = (min + max) / 2;
    // Summing the differences keeps the sign right on a plateau, where the mean itself rounds to `protons`.
    const excess = macrostateFractions(logSums, middle).reduce(
      (sum, fraction, count) => sum + fraction * (count - protons),
      0,
    );
    if (excess > 0) min = middle;
    else max = middle;
  }
  return (min + max) / 2;
}

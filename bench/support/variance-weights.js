// Fits the weights of a corrected value's variance, by the rule that the network's own calibration follows.
import { least } from "d3-array";
import { VARIANCE_WEIGHTS } from "../../dist/correction/settings.js";
import { fittedUncertainty } from "../../dist/correction/uncertainty.js";
import { sum } from "./usage.js";

/**
 * @typedef {import("../../dist/correction/uncertainty.js").VarianceTerms} Weights
 * @typedef {{ error: number, evidence: import("../../dist/correction/uncertainty.js").Evidence }} Sample
 */

/** Half the width of a normal distribution's central 90%, in standard deviations. */
export const Z_90 = 1.645;
const CHOICES = [0, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.45, 0.7, 1, 1.5];
const SCALES = Array.from({ length: 61 }, (_, step) => 2 ** (step / 15 - 2));
const NAMES = /** @type {(keyof Weights)[]} */ (Object.keys(VARIANCE_WEIGHTS));

/** The Laplace likelihood: a normal one would be ruled by a few wrong entries. @param {Sample[]} samples @param {Weights} weights */
function surprise(samples, weights) {
  const each = samples.map(({ error, evidence }) => {
    const deviation = fittedUncertainty(evidence, weights);
    return Math.log(deviation) + (Math.SQRT2 * Math.abs(error)) / deviation;
  });
  return sum(each) / samples.length;
}

/** @param {Sample[]} samples @param {number} deviations @param {(sample: Sample) => number} deviationOf */
export function coverage(samples, deviations, deviationOf) {
  return (
    samples.filter((each) => Math.abs(each.error) <= deviations * deviationOf(each)).length / samples.length
  );
}

/** The likeliest mix, one weight at a time, scaled so that 90% intervals cover 90%. @param {Sample[]} samples */
export function fitWeights(samples) {
  /** @type {Weights} */
  let mix = { floor: 0.1, network: 0.1, scatter: 0.1, shift: 0.1 };
  for (const name of [NAMES, NAMES, NAMES].flat()) {
    const mixes = CHOICES.map((choice) => ({ ...mix, [name]: choice }));
    mix = least(mixes, (each) => surprise(samples, each)) ?? mix;
  }
  const scaled = SCALES.map((scale) => {
    const entries = NAMES.map((name) => [name, Number((scale * mix[name]).toPrecision(2))]);
    return /** @type {Weights} */ (Object.fromEntries(entries));
  });
  /** @param {Weights} weights */
  const covered = (weights) =>
    coverage(samples, Z_90, ({ evidence }) => fittedUncertainty(evidence, weights));
  return least(scaled, (weights) => Math.abs(covered(weights) - 0.9)) ?? mix;
}

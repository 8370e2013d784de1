import { type Coefficients, predictSite } from "#src/spectrum/model/predict.js";
import { SiteClass } from "#src/spectrum/model/sites.js";
import { INTERCEPT, IONISED, ionisedWeight, spectrumOf } from "#src/spectrum/model/spectrum.js";
import { ridgeRegression } from "../labels/ridge.js";
import type { Example } from "./examples.js";

/** Chosen by cross-validation on the training values. Carbon acids are few and their values noisy. */
export const ridgeOf = (siteClass: SiteClass): number => (siteClass === SiteClass.CARBON_ACID ? 4 : 0.1);

const WEAK_CARBON_ACID = { from: 16, credibleDrop: 5.5 };

/**
 * Values reported for a weak C-H are often its enol's, or calculated, or another group's second step. So few
 * are right that these would bring the ketones of ordinary drugs into range. They are still scored.
 */
function isCredible({ site, pKa, ionised }: Example): boolean {
  if (site.siteClass !== SiteClass.CARBON_ACID || site.typicalPKa < WEAK_CARBON_ACID.from) return true;
  return ionised.length === 0 && pKa > site.typicalPKa - WEAK_CARBON_ACID.credibleDrop;
}

function ionisedTerm({ site, ionised }: Example): number {
  const distances = site.graph.distancesFrom(site.atom);
  return ionised.reduce((sum, atom) => sum + ionisedWeight(distances[atom]), 0);
}

function featuresOf(example: Example): Map<string, number> {
  const features = new Map([[INTERCEPT, 1]]);
  if (example.ionised.length > 0) features.set(IONISED, ionisedTerm(example));
  for (const { family, type, weight } of spectrumOf(example.site)) {
    for (const name of [family, type]) features.set(name, (features.get(name) ?? 0) + weight);
  }
  return features;
}

/** Ridge regression. A rare type is thereby drawn toward its family, and a rare family toward no effect. */
export function fit(candidates: readonly Example[], ridge: number): Coefficients {
  const examples = candidates.filter(isCredible);
  const targets = examples.map(({ pKa, site }) => pKa - site.typicalPKa);
  return ridgeRegression(examples.map(featuresOf), targets, ridge);
}

export interface Outcome {
  readonly measured: number;
  readonly predicted: number;
  readonly isInDomain: boolean;
}

export function outcomeOf(example: Example, coefficients: Coefficients): Outcome {
  const { pKa, missingTypes } = predictSite(example.site, coefficients);
  const predicted = pKa + (coefficients.get(IONISED) ?? 0) * ionisedTerm(example);
  return { measured: example.pKa, predicted, isInDomain: missingTypes.length === 0 };
}

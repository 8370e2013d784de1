import type { SpectrumSite } from "./sites.js";
import { INTERCEPT, spectrumOf } from "./spectrum.js";

/** One class's model: a number for each family and type that it was fitted to. */
export type Coefficients = ReadonlyMap<string, number>;

/** The lists are over the parent's atoms. */
export interface SitePrediction {
  /** `baseline` plus all `contributions`. */
  readonly pKa: number;
  readonly baseline: number;
  readonly contributions: readonly number[];
  readonly distances: readonly number[];
  readonly types: readonly string[];
  /** What has no coefficient. Empty for a prediction in domain. */
  readonly missingTypes: readonly string[];
}

/** An atom whose type has no coefficient counts as its family, and as nothing if that has none either. */
export function predictSite(site: SpectrumSite, coefficients: Coefficients): SitePrediction {
  const terms = spectrumOf(site);
  const missing = new Set<string>();
  const contributions = terms.map(({ family, type, weight, distance }) => {
    const [ofFamily, ofType] = [coefficients.get(family), coefficients.get(type)];
    if (ofFamily === undefined && distance === 0) missing.add(family);
    if (ofType === undefined) missing.add(type);
    return weight * ((ofFamily ?? 0) + (ofType ?? 0));
  });
  const baseline = site.typicalPKa + (coefficients.get(INTERCEPT) ?? 0);
  return {
    pKa: contributions.reduce((sum, contribution) => sum + contribution, baseline),
    baseline,
    contributions,
    distances: terms.map(({ distance }) => distance),
    types: terms.map(({ type }) => type),
    missingTypes: [...missing].sort(),
  };
}

import { AQUEOUS_RANGE, SUPPORTED_RANGE } from "../../equilibrium/active-sites.js";
import { macrostateFractions, meanProtons, pHWithMeanProtons } from "../../equilibrium/titration.js";
import { kcalPerLogUnit } from "../../equilibrium/water.js";
import { rounded } from "../../rounded.js";
import { ionisedFractions } from "../../equilibrium/ionisation.js";
import type { Conditions } from "../conditions.js";
import { checkFraction, DEFAULT_MIN_FRACTION, DEFAULT_PH, MAX_LISTED } from "../limits.js";
import { macroPKas } from "./macro-step.js";
import { mainForms, type Microstate, microstatesByProtons } from "./microstate.js";
import type { Prediction, Site } from "./prediction.js";

export interface Population {
  readonly microstate: Microstate;
  readonly conditions: Conditions;
  readonly fraction: number;
  /** −RT·ln(fraction), in kcal/mol. */
  readonly penalty: number;
}

export interface ChargePopulation {
  readonly charge: number;
  readonly fraction: number;
}

export interface SitePopulation {
  readonly site: Site;
  readonly fractionProtonated: number;
  readonly fractionIonised: number;
}

/** Whether a record's summary already holds the microstates for these arguments. */
export function isSummarised({ pH }: Conditions, minFraction: number): boolean {
  return pH === DEFAULT_PH && minFraction >= DEFAULT_MIN_FRACTION;
}

/** Largest first, and no more than MAX_LISTED. */
export function populations(
  prediction: Prediction,
  conditions: Conditions,
  minFraction: number,
): Population[] {
  const molecule = prediction.at(conditions);
  checkFraction(minFraction);
  const totals = macrostateFractions(molecule.summary.logSums, conditions.pH);
  const microstates = isSummarised(conditions, minFraction)
    ? mainForms(molecule)
    : microstatesByProtons(molecule).flat();
  return microstates
    .map((microstate) => ({ microstate, fraction: totals[microstate.protons] * microstate.shareOfCharge }))
    .filter(({ fraction }) => fraction >= minFraction && fraction > 0)
    .sort((first, second) => second.fraction - first.fraction)
    .slice(0, MAX_LISTED)
    .map(({ microstate, fraction }) => ({
      microstate,
      conditions,
      fraction,
      penalty: penaltyOf(molecule, fraction),
    }));
}

export function penaltyOf({ medium }: Prediction, fraction: number): number {
  return rounded(-kcalPerLogUnit(medium.temperature) * Math.log10(fraction), 3);
}

export function dominantForm(molecule: Prediction, conditions: Conditions): Population {
  const stored = conditions.pH === DEFAULT_PH ? populations(molecule, conditions, DEFAULT_MIN_FRACTION) : [];
  return stored[0] ?? populations(molecule, conditions, 0)[0];
}

/** From the highest charge down. */
export function chargePopulations(
  prediction: Prediction,
  conditions: Conditions,
  minFraction: number,
): ChargePopulation[] {
  const molecule = prediction.at(conditions);
  checkFraction(minFraction);
  const { bareCharge } = molecule.record.energetics;
  return macrostateFractions(molecule.summary.logSums, conditions.pH)
    .map((fraction, protons) => ({ charge: bareCharge + protons, fraction }))
    .filter(({ fraction }) => fraction >= minFraction)
    .reverse();
}

export function netCharge(prediction: Prediction, conditions: Conditions): number {
  const molecule = prediction.at(conditions);
  return meanCharge(molecule, macrostateFractions(molecule.summary.logSums, conditions.pH));
}

/** `fractions` are those of the macrostates. */
export function meanCharge({ record }: Prediction, fractions: readonly number[]): number {
  return rounded(record.energetics.bareCharge + meanProtons(fractions), 9);
}

/** Null unless the molecule can be both positive and negative within pH 0 to 14. */
export function isoelectricPoint(molecule: Prediction): number | null {
  const { summary, record } = molecule;
  const steps = macroPKas(molecule, AQUEOUS_RANGE);
  if (!steps.some((step) => step.fromCharge === 1) || !steps.some((step) => step.fromCharge === 0))
    return null;
  return rounded(pHWithMeanProtons(summary.logSums, -record.energetics.bareCharge, SUPPORTED_RANGE), 3);
}

export function sitePopulations(prediction: Prediction, conditions: Conditions): SitePopulation[] {
  const molecule = prediction.at(conditions);
  const totals = [macrostateFractions(molecule.summary.logSums, conditions.pH)];
  return siteCurves(molecule, totals).map(({ site, fractionsProtonated, fractionsIonised }) => {
    return { site, fractionProtonated: fractionsProtonated[0], fractionIonised: fractionsIonised[0] };
  });
}

export interface SiteCurve {
  readonly site: Site;
  readonly fractionsProtonated: number[];
  readonly fractionsIonised: number[];
}

/** `totals` holds the fractions of the macrostates at each of some pH values. */
export function siteCurves(molecule: Prediction, totals: readonly number[][]): SiteCurve[] {
  const held = molecule.system.macrostates.map(({ occupancy }) => occupancy);
  const ionised = held.map((occupancy) => ionisedFractions(molecule.record.energetics, occupancy));
  const curve = (byProtons: readonly (readonly number[])[], site: number) =>
    totals.map((fractions) =>
      Math.min(
        1,
        fractions.reduce((sum, fraction, protons) => sum + fraction * byProtons[protons][site], 0),
      ),
    );
  return molecule.sites.map((site) => {
    return {
      site,
      fractionsProtonated: curve(held, site.index),
      fractionsIonised: curve(ionised, site.index),
    };
  });
}

import { AQUEOUS_RANGE, SUPPORTED_RANGE } from "../../equilibrium/active-sites.js";
import { macrostateFractions, meanProtons, pHWithMeanProtons } from "../../equilibrium/titration.js";
import { kcalPerLogUnit } from "../../equilibrium/water.js";
import { rounded } from "../../rounded.js";
import { ionisedFractions } from "../../equilibrium/ionisation.js";
import { checkFraction, checkPH, DEFAULT_MIN_FRACTION, DEFAULT_PH, MAX_LISTED } from "../limits.js";
import type { Microstate } from "./microstate.js";
import type { Prediction, Site } from "./prediction.js";

export interface Population {
  readonly microstate: Microstate;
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
export function isSummarised(pH: number, minFraction: number): boolean {
  return pH === DEFAULT_PH && minFraction >= DEFAULT_MIN_FRACTION;
}

/** Largest first, and no more than MAX_LISTED. */
export function populations(molecule: Prediction, pH: number, minFraction: number): Population[] {
  checkPH(pH);
  checkFraction(minFraction);
  const totals = macrostateFractions(molecule.summary.logSums, pH);
  const microstates = isSummarised(pH, minFraction)
    ? molecule.mainForms
    : molecule.microstatesByProtons.flat();
  return microstates
    .map((microstate) => ({ microstate, fraction: totals[microstate.protons] * microstate.shareOfCharge }))
    .filter(({ fraction }) => fraction >= minFraction && fraction > 0)
    .sort((first, second) => second.fraction - first.fraction)
    .slice(0, MAX_LISTED)
    .map(({ microstate, fraction }) => ({ microstate, fraction, penalty: penaltyOf(molecule, fraction) }));
}

export function penaltyOf({ medium }: Prediction, fraction: number): number {
  return rounded(-kcalPerLogUnit(medium.temperature) * Math.log10(fraction), 3);
}

export function dominantForm(molecule: Prediction, pH: number): Population {
  const stored = pH === DEFAULT_PH ? populations(molecule, pH, DEFAULT_MIN_FRACTION) : [];
  return stored[0] ?? populations(molecule, pH, 0)[0];
}

/** From the highest charge down. */
export function chargePopulations(molecule: Prediction, pH: number, minFraction: number): ChargePopulation[] {
  checkPH(pH);
  checkFraction(minFraction);
  const { bareCharge } = molecule.record.energetics;
  return macrostateFractions(molecule.summary.logSums, pH)
    .map((fraction, protons) => ({ charge: bareCharge + protons, fraction }))
    .filter(({ fraction }) => fraction >= minFraction)
    .reverse();
}

export function netCharge(molecule: Prediction, pH: number): number {
  checkPH(pH);
  return rounded(molecule.record.energetics.bareCharge + meanProtons(molecule.summary.logSums, pH), 9);
}

/** Null unless the molecule can be both positive and negative within pH 0 to 14. */
export function isoelectricPoint(molecule: Prediction): number | null {
  const { summary, record } = molecule;
  const steps = molecule.macroPKas(AQUEOUS_RANGE);
  if (!steps.some((step) => step.fromCharge === 1) || !steps.some((step) => step.fromCharge === 0))
    return null;
  return rounded(pHWithMeanProtons(summary.logSums, -record.energetics.bareCharge, SUPPORTED_RANGE), 3);
}

export function sitePopulations(molecule: Prediction, pH: number): SitePopulation[] {
  checkPH(pH);
  const totals = [macrostateFractions(molecule.summary.logSums, pH)];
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

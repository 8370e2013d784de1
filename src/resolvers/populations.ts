import { Ctx, Float, Resolver, Root } from "type-graphql";
import { AQUEOUS_RANGE } from "../equilibrium/active-sites.js";
import { Curves } from "../prediction/views/curves.js";
import {
  DEFAULT_MIN_FRACTION,
  MAX_CURVE_POINTS,
  MAX_CURVES,
  MAX_LISTED,
  MICROSTATES_PER_CHARGE,
} from "../prediction/limits.js";
import type { Microstate } from "../prediction/views/microstate.js";
import {
  chargePopulations,
  dominantForm,
  isoelectricPoint,
  isSummarised,
  netCharge,
  populations,
  sitePopulations,
} from "../prediction/views/populations.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { Computed, Limit, MinFraction, Optional, PH } from "../schema/described.js";
import { MicrostateType } from "../schema/microstate.js";
import { MoleculeType } from "../schema/molecule.js";
import {
  ChargeCurveType,
  ChargePopulationType,
  CurvesType,
  MicrostateCurveType,
  PopulationType,
  SiteCurveType,
  SitePopulationType,
} from "../schema/populations.js";
import type { Context } from "./context.js";

@Resolver(() => MoleculeType)
export class PopulationsResolver {
  @Computed(
    () => [PopulationType],
    `Largest first. At most ${MICROSTATES_PER_CHARGE} of one charge and ${MAX_LISTED} in all, which never leaves out one that holds 1%.`,
  )
  populations(
    @Root() molecule: Prediction,
    @PH() pH: number,
    @MinFraction() minFraction: number,
    @Ctx() context: Context,
  ) {
    const conditions = molecule.conditionsAt(pH);
    const read = () => populations(molecule, conditions, minFraction);
    return isSummarised(conditions, minFraction) ? read() : context.analysed(molecule, read);
  }

  @Computed(() => PopulationType, "The most populated microstate.")
  dominantForm(@Root() molecule: Prediction, @PH() pH: number, @Ctx() context: Context) {
    const conditions = molecule.conditionsAt(pH);
    const read = () => dominantForm(molecule, conditions);
    const isStored = isSummarised(conditions, DEFAULT_MIN_FRACTION) && molecule.summary.mainForms.length > 0;
    return isStored ? read() : context.analysed(molecule, read);
  }

  @Computed(() => [ChargePopulationType], "The fraction with each net charge, from the highest charge down.")
  chargePopulations(@Root() molecule: Prediction, @PH() pH: number, @MinFraction() minFraction: number) {
    return chargePopulations(molecule, molecule.conditionsAt(pH), minFraction);
  }

  @Computed(() => [SitePopulationType], "How far each of `sites` is protonated and ionised.")
  sitePopulations(@Root() molecule: Prediction, @PH() pH: number, @Ctx() context: Context) {
    return context.analysed(molecule, () => sitePopulations(molecule, molecule.conditionsAt(pH)));
  }

  @Computed(() => Float, "The mean charge over all microstates.")
  netCharge(@Root() molecule: Prediction, @PH() pH: number) {
    return netCharge(molecule, molecule.conditionsAt(pH));
  }

  @Computed(
    () => Float,
    "The pH of zero net charge. Null unless both steps next to charge 0 lie from 0 to 14.",
    true,
  )
  isoelectricPoint(@Root() molecule: Prediction) {
    return isoelectricPoint(molecule);
  }

  @Computed(() => CurvesType, `Populations over a range of pH, at up to ${MAX_CURVE_POINTS} points.`)
  curves(
    @Root() molecule: Prediction,
    @Optional("min", () => Float, AQUEOUS_RANGE.min, "The first pH, from -2.") min: number,
    @Optional("max", () => Float, AQUEOUS_RANGE.max, "The last pH, up to 16.") max: number,
    @Optional("step", () => Float, 0.1, "The distance between points.") step: number,
  ) {
    return new Curves(molecule, { min, max }, step);
  }
}

@Resolver(() => MicrostateType)
export class MicrostatePopulationResolver {
  @Computed(() => Float, "The fraction of all molecules that are in this microstate.")
  fraction(@Root() microstate: Microstate, @PH() pH: number) {
    return microstate.fractionAt(microstate.molecule.conditionsAt(pH));
  }
}

@Resolver(() => CurvesType)
export class CurvesResolver {
  @Computed(() => [MicrostateCurveType], "From the highest charge down.")
  microstates(
    @Root() curves: Curves,
    @MinFraction() minFraction: number,
    @Limit(32, MAX_CURVES) limit: number,
    @Ctx() context: Context,
  ) {
    return context.analysed(curves.molecule, () => curves.microstates({ minFraction, limit }));
  }

  @Computed(() => [ChargeCurveType], "From the highest charge down.")
  charges(@Root() curves: Curves, @MinFraction() minFraction: number) {
    return curves.charges(minFraction);
  }

  @Computed(() => [SiteCurveType], "One for each of `Molecule.sites`.")
  sites(@Root() curves: Curves, @Ctx() context: Context) {
    return context.analysed(curves.molecule, () => curves.sites);
  }
}

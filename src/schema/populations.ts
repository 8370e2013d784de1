import { Float, Int } from "type-graphql";
import type { Microstate } from "../prediction/views/microstate.js";
import type { Site } from "../prediction/views/prediction.js";
import { Property, Type } from "./described.js";
import { MicrostateType } from "./microstate.js";
import { SiteType } from "./molecule.js";

@Type("Population", "How much of a molecule is in one microstate at one pH.")
export class PopulationType {
  @Property(() => MicrostateType, "The microstate.")
  microstate!: Microstate;

  @Property(() => Float, "From 0 to 1.")
  fraction!: number;

  @Property(() => Float, "The state penalty, -RT ln(fraction), in kcal/mol.")
  penalty!: number;
}

@Type("ChargePopulation", "How much of a molecule has one net charge at one pH.")
export class ChargePopulationType {
  @Property(() => Int, "Net charge. Zwitterions count under 0.")
  charge!: number;

  @Property(() => Float, "From 0 to 1.")
  fraction!: number;
}

@Type("SitePopulation", "The state of one site at one pH.")
export class SitePopulationType {
  @Property(() => SiteType, "The site.")
  site!: Site;

  @Property(() => Float, "The fraction of molecules in which it holds its proton.")
  fractionProtonated!: number;

  @Property(() => Float, "The fraction in which it is charged. A neutral tautomer does not count.")
  fractionIonised!: number;
}

@Type("Curves", "Populations over a range of pH. Every list of numbers runs parallel to `pH`.")
export class CurvesType {
  @Property(() => [Float], "The grid, ascending.")
  pH!: number[];

  @Property(() => [Float], "The mean charge.")
  netCharge!: number[];
}

@Type("MicrostateCurve", "One microstate over a range of pH.")
export class MicrostateCurveType {
  @Property(() => MicrostateType, "The microstate.")
  microstate!: Microstate;

  @Property(() => [Float], "Its fraction at each pH.")
  fractions!: number[];
}

@Type("ChargeCurve", "One net charge over a range of pH.")
export class ChargeCurveType {
  @Property(() => Int, "Net charge.")
  charge!: number;

  @Property(() => [Float], "Its fraction at each pH.")
  fractions!: number[];
}

@Type("SiteCurve", "One site over a range of pH.")
export class SiteCurveType {
  @Property(() => SiteType, "The site.")
  site!: Site;

  @Property(() => [Float], "`SitePopulation.fractionProtonated` at each pH.")
  fractionsProtonated!: number[];

  @Property(() => [Float], "`SitePopulation.fractionIonised` at each pH.")
  fractionsIonised!: number[];
}

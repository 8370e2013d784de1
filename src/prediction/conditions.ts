import { STANDARD_MEDIUM, type Medium } from "../equilibrium/water.js";
import { checkBetween, checkPH, DEFAULT_PH } from "./limits.js";

export { STANDARD_MEDIUM, type Medium };

/** Everything about the solution that an answer depends on. */
export interface Conditions extends Medium {
  readonly pH: number;
}

/** Whatever is left out or null keeps its value. */
export type MediumChange = { readonly [Name in keyof Medium]?: number | null };

export const TEMPERATURE_RANGE = { min: 0, max: 60 };
export const IONIC_STRENGTH_RANGE = { min: 0, max: 0.5 };

/** Refuses a setting out of range. The units are named, since 310 K and 150 mM are the usual slips. */
export function mediumOf(change: MediumChange, from = STANDARD_MEDIUM): Medium {
  const temperature = change.temperature ?? from.temperature;
  const ionicStrength = change.ionicStrength ?? from.ionicStrength;
  checkBetween("The temperature in °C", temperature, TEMPERATURE_RANGE);
  checkBetween("The ionic strength in mol/L", ionicStrength, IONIC_STRENGTH_RANGE);
  return { temperature, ionicStrength };
}

export function conditionsOf(
  change: MediumChange & { readonly pH?: number | null },
  from = STANDARD_MEDIUM,
): Conditions {
  const pH = change.pH ?? DEFAULT_PH;
  checkPH(pH);
  const { temperature, ionicStrength } = mediumOf(change, from);
  return { pH, temperature, ionicStrength };
}

export const isSameMedium = (first: MediumChange, second: Medium): boolean =>
  first.temperature === second.temperature && first.ionicStrength === second.ionicStrength;

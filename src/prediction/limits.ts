import { SUPPORTED_RANGE } from "../equilibrium/active-sites.js";
import type { PHRange } from "../equilibrium/energy-model.js";
import { RequestError } from "../errors.js";

export const DEFAULT_PH = 7.4;
export const DEFAULT_MIN_FRACTION = 0.01;

/** More than 100, so that no microstate that holds 1% of the molecules can be left out. */
export const MICROSTATES_PER_CHARGE = 128;
/** In log10 units below the main microstate of the same charge. */
export const RAREST_MICROSTATE = 9;
/** Each listed microstate may have to be drawn, which takes milliseconds for a peptide. */
export const MAX_LISTED = 1024;
/** 8 sites have 1,024 transitions. */
export const MAX_SITES_FOR_ALL = 8;
/** Enough for the supported range in steps of 0.01. */
export const MAX_CURVE_POINTS = 1801;
export const MAX_CURVES = 128;
export const IMAGE_SIDE = { min: 50, max: 4000 };

export function checkBetween(name: string, value: number, { min, max }: PHRange): void {
  if (value >= min && value <= max) return;
  throw new RequestError("BAD_USER_INPUT", `${name} must be from ${min} to ${max}, but is ${value}.`);
}

export function checkPH(pH: number, name = "pH"): void {
  checkBetween(name, pH, SUPPORTED_RANGE);
}

export function checkFraction(fraction: number, name = "minFraction"): void {
  checkBetween(name, fraction, { min: 0, max: 1 });
}

export function checkOrder({ min, max }: PHRange): void {
  if (min <= max) return;
  throw new RequestError("BAD_USER_INPUT", `min (${min}) must not be above max (${max}).`);
}

export function checkListLimit(limit: number, most = MAX_LISTED): void {
  if (limit > most) {
    throw new RequestError("LIMIT_EXCEEDED", `limit is ${limit}; the most is ${most}.`, { limit: most });
  }
  checkBetween("limit", limit, { min: 1, max: most });
}

import { RequestError } from "../../errors.js";
import { type Conditions, conditionsOf } from "../../prediction/conditions.js";

export interface ConditionOptions {
  /** Of the forms and charges, from -2 to 16: one value or several. By default 7.4. */
  readonly pH?: number | readonly number[];
  /** In °C, from 0 to 60. By default 25. */
  readonly temperature?: number;
  /** In mol/L, from 0 to 0.5. By default 0. */
  readonly ionicStrength?: number;
}

/** Each one adds columns, and forms to draw. */
const MAX_PH_VALUES = 32;

/** One for each distinct pH, in the order given, all in one medium. Never empty. */
export function conditionsToReport({ pH, temperature, ionicStrength }: ConditionOptions): Conditions[] {
  const values = [...new Set([pH].flat())];
  if (values.length === 0 || values.length > MAX_PH_VALUES) {
    throw new RequestError("BAD_USER_INPUT", `Give 1 to ${MAX_PH_VALUES} pH values, not ${values.length}.`);
  }
  if (pH !== undefined && values.some((value) => typeof value !== "number"))
    throw new RequestError("BAD_USER_INPUT", "Each pH must be a number.");
  return values.map((value) => conditionsOf({ pH: value, temperature, ionicStrength }));
}

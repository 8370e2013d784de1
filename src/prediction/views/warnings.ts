import type { Conditions } from "../conditions.js";
import type { Warning } from "../record/record.js";
import { macroSteps } from "./macro-step.js";
import type { Prediction } from "./prediction.js";

/** Those of the structure, and one for each pH that lies within a standard deviation of a macro-pKa. */
export function warningsAt(molecule: Prediction, conditions: readonly Conditions[]): Warning[] {
  const doubts = conditions.flatMap((each) => {
    const { pH } = each;
    const near = macroSteps(molecule.at(each)).filter(
      ({ value, uncertainty }) => Math.abs(value - pH) < uncertainty,
    );
    if (near.length === 0) return [];
    const values = near.map(({ value, uncertainty }) => `${value.toFixed(1)} ± ${uncertainty.toFixed(1)}`);
    const message = `The main charge at pH ${pH} is in doubt, with a pKa of ${values.join(" and of ")}.`;
    return [{ code: "CHARGE_IN_DOUBT", message }];
  });
  return [...molecule.warnings, ...doubts];
}

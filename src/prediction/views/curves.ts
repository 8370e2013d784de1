import type { PHRange } from "../../equilibrium/energy-model.js";
import { macrostateFractions } from "../../equilibrium/titration.js";
import { rounded } from "../../rounded.js";
import { RequestError } from "../../errors.js";
import type { Conditions } from "../conditions.js";
import {
  checkFraction,
  checkListLimit,
  checkOrder,
  checkPH,
  MAX_CURVE_POINTS,
  MAX_CURVES,
} from "../limits.js";
import { listMicrostates, type Selection } from "./listings.js";
import type { Microstate } from "./microstate.js";
import { meanCharge, siteCurves, type SiteCurve } from "./populations.js";
import type { Prediction } from "./prediction.js";

/** Populations on a grid of pH values. Every list of numbers runs parallel to `pH`. */
export class Curves {
  readonly pH: number[];
  private knownTotals?: number[][];

  constructor(
    readonly molecule: Prediction,
    private readonly range: PHRange,
    step: number,
  ) {
    checkPH(range.min, "min");
    checkPH(range.max, "max");
    checkOrder(range);
    if (!(step > 0)) throw new RequestError("BAD_USER_INPUT", `step must be above 0, but is ${step}.`);
    const points = Math.floor((range.max - range.min) / step + 1e-9) + 1;
    if (points > MAX_CURVE_POINTS) {
      const message = `That step gives ${points} points; the most is ${MAX_CURVE_POINTS}. Use a larger step.`;
      throw new RequestError("LIMIT_EXCEEDED", message, { limit: MAX_CURVE_POINTS });
    }
    this.pH = [];
    for (let point = 0; point < points; point++)
      this.pH.push(Math.min(range.max, rounded(range.min + point * step, 9)));
  }

  /** What a view gives at each point. */
  map<Value>(view: (molecule: Prediction, conditions: Conditions) => Value): Value[] {
    return this.pH.map((pH) => view(this.molecule, this.molecule.conditionsAt(pH)));
  }

  get netCharge(): number[] {
    return this.totals.map((fractions) => meanCharge(this.molecule, fractions));
  }

  get sites(): SiteCurve[] {
    return siteCurves(this.molecule, this.totals);
  }

  /** From the highest charge down. */
  charges(minFraction: number): { charge: number; fractions: number[] }[] {
    checkFraction(minFraction);
    const { bareCharge } = this.molecule.record.energetics;
    return this.molecule.summary.logSums
      .map((_, protons) => ({
        charge: bareCharge + protons,
        fractions: this.totals.map((at) => at[protons]),
      }))
      .filter(({ fractions }) => Math.max(...fractions) >= minFraction)
      .reverse();
  }

  microstates(selection: Selection): { microstate: Microstate; fractions: number[] }[] {
    checkListLimit(selection.limit, MAX_CURVES);
    return listMicrostates(this.molecule, selection, this.range).map((microstate) => ({
      microstate,
      fractions: this.totals.map((at) => at[microstate.protons] * microstate.shareOfCharge),
    }));
  }

  private get totals(): number[][] {
    return (this.knownTotals ??= this.pH.map((pH) => macrostateFractions(this.molecule.summary.logSums, pH)));
  }
}

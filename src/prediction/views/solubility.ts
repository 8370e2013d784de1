import { exp10 } from "../../equilibrium/energy-model.js";
import { RequestError } from "../../errors.js";
import { rounded } from "../../rounded.js";
import { checkBetween, checkPH } from "../limits.js";

/**
 * How many log units above the intrinsic solubility a salt precipitates. These are Avdeef's round figures for
 * chlorides and sodium salts in 0.15 M NaCl (model-recalled); a real salt may be a unit or two off.
 */
export const SALT_CEILING = { cation: 3, anion: 4 };
/** Nor does ionisation take anything past 1 mol/L, where the solution is no longer dilute. */
const MOLAR_CEILING = 0;
/** Refuses most values that were left in mg/mL or µM. */
export const LOG_SOLUBILITY_RANGE = { min: -15, max: 1.5 };

/** What the user knows, in log10 mol/L: the intrinsic solubility, or else one measured at a pH. */
export interface KnownSolubility {
  readonly intrinsic?: number | null;
  readonly measured?: number | null;
  readonly measuredAt?: number | null;
}

/** All that it takes of a prediction. */
interface Titration {
  readonly summary: { readonly logSums: readonly number[] };
  readonly record: { readonly energetics: { readonly bareCharge: number } };
}

/**
 * Solubility against pH, in log10 mol/L. The solid is in equilibrium with the molecules of net charge 0,
 * zwitterions included, and each ion adds to them until its salt precipitates.
 */
export class Solubility {
  readonly intrinsic: number;
  private readonly most: number;

  constructor(
    private readonly molecule: Titration,
    { intrinsic, measured, measuredAt }: KnownSolubility,
  ) {
    const known = intrinsic ?? measured;
    if (
      known == null ||
      (intrinsic == null) !== (measuredAt != null) ||
      (measured == null) !== (measuredAt == null)
    ) {
      throw new RequestError("BAD_USER_INPUT", "Give either intrinsic, or both measured and measuredAt.");
    }
    checkBetween("The solubility in log10 mol/L", known, LOG_SOLUBILITY_RANGE);
    this.intrinsic = measuredAt == null ? known : known - this.gain(measuredAt).value;
    this.most = Math.max(MOLAR_CEILING, known);
  }

  at(pH: number): number {
    return rounded(Math.min(this.most, this.intrinsic + this.gain(pH).value), 3);
  }

  /** True where the value is the ceiling's, and so only a guess at the salt's solubility. */
  isAtCeiling(pH: number): boolean {
    const { value, isCapped } = this.gain(pH);
    return isCapped || rounded(this.intrinsic + value - this.most, 3) > 0;
  }

  private gain(pH: number): { value: number; isCapped: boolean } {
    checkPH(pH);
    const { logSums } = this.molecule.summary;
    // A permanent ion has no form of charge 0, and its solid is a salt of the least charged one.
    const solid = Math.min(logSums.length - 1, Math.max(0, -this.molecule.record.energetics.bareCharge));
    const ions = { cation: 0, anion: 0 };
    logSums.forEach((logSum, protons) => {
      if (protons === solid) return;
      ions[protons > solid ? "cation" : "anion"] += exp10(logSum - logSums[solid] - (protons - solid) * pH);
    });
    const cation = Math.min(ions.cation, 10 ** SALT_CEILING.cation);
    const anion = Math.min(ions.anion, 10 ** SALT_CEILING.anion);
    return { value: Math.log10(1 + cation + anion), isCapped: cation < ions.cation || anion < ions.anion };
  }
}

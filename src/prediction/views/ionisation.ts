import type { SiteKind } from "../../equilibrium/ionisation.js";
import { macrostateFractions } from "../../equilibrium/titration.js";
import type { Conditions } from "../conditions.js";
import type { Prediction } from "./prediction.js";

export type IonClass = "acid" | "base" | "neutral" | "zwitterion" | "permanent cation";

/** The fractions of molecules at one pH, which sum to 1. */
export interface Species {
  readonly cation: number;
  readonly anion: number;
  /** No site is ionised. */
  readonly uncharged: number;
  /** Some are, and the net charge is 0. */
  readonly zwitterion: number;
}

/** Of some steps in ascending order. */
export function mostAcidic<Step extends { kind: SiteKind }>(steps: readonly Step[]): Step | null {
  return steps.find(({ kind }) => kind === "acid") ?? null;
}

export function mostBasic<Step extends { kind: SiteKind }>(steps: readonly Step[]): Step | null {
  return steps.findLast(({ kind }) => kind === "base") ?? null;
}

export function speciesAt(prediction: Prediction, conditions: Conditions): Species {
  const molecule = prediction.at(conditions);
  const totals = macrostateFractions(molecule.summary.logSums, conditions.pH);
  const { bareCharge } = molecule.record.energetics;
  const withSign = (sign: number) =>
    totals.reduce((sum, total, protons) => (Math.sign(bareCharge + protons) === sign ? sum + total : sum), 0);
  const share = molecule.unchargedShare;
  const netZero = withSign(0);
  return {
    cation: withSign(1),
    anion: withSign(-1),
    uncharged: netZero * share,
    zwitterion: netZero * (1 - share),
  };
}

/** Named after the largest of the four species. */
export function ionClass(molecule: Prediction, conditions: Conditions): IonClass {
  const { cation, anion, uncharged, zwitterion } = speciesAt(molecule, conditions);
  const largest = Math.max(cation, anion, uncharged, zwitterion);
  if (largest === uncharged) return "neutral";
  if (largest === zwitterion) return "zwitterion";
  if (largest === anion) return "acid";
  const isPermanent = molecule.record.energetics.fixedCharges.some(({ charge }) => charge > 0);
  return isPermanent ? "permanent cation" : "base";
}

import type { PHRange } from "../../equilibrium/energy-model.js";
import { protonsLost } from "../../equilibrium/locate-steps.js";
import { rounded } from "../../rounded.js";
import { checkFraction, checkOrder } from "../limits.js";
import { type Microstate, microstatesByProtons, type Transition } from "./microstate.js";
import type { Prediction, Site } from "./prediction.js";
import type { SiteKind, StepRecord } from "../record/record.js";

export interface Contribution {
  readonly transition: Transition;
  readonly share: number;
}

export interface SiteShare {
  readonly site: Site;
  readonly share: number;
}

/** Microstates below this share of their charge add nothing that can be seen to a step. */
const NEGLIGIBLE_SHARE = 1e-6;

/** A macro-pKa: the step between two neighbouring charges. */
export class MacroStep {
  readonly value: number;
  readonly uncertainty: number;
  readonly fromCharge: number;
  readonly toCharge: number;
  readonly kind: SiteKind;
  readonly isComplex: boolean;
  private knownContributions?: Contribution[];

  constructor(
    readonly molecule: Prediction,
    private readonly step: StepRecord,
  ) {
    const { logSums } = molecule.summary;
    this.value = rounded(logSums[step.protons + 1] - logSums[step.protons], 3);
    this.toCharge = molecule.record.energetics.bareCharge + step.protons;
    this.fromCharge = this.toCharge + 1;
    const corrected = molecule.appliedCorrection?.steps.find(
      ({ fromCharge }) => fromCharge === this.fromCharge,
    );
    this.uncertainty = molecule.widened(corrected?.uncertainty ?? step.uncertainty, this.fromCharge);
    this.kind = step.kind;
    this.isComplex = step.isComplex;
  }

  /** The site that gives most of the proton. */
  get site(): Site {
    return this.molecule.sites[this.step.site];
  }

  /** For each site, how far the value moves when that site's pKa moves by 1. These sum to 1. */
  get sensitivities(): number[] {
    const { macrostates } = this.molecule.system;
    return protonsLost(macrostates[this.step.protons + 1], macrostates[this.step.protons]);
  }

  /** The microstates on each side, most populated first. */
  get sides(): { upper: Microstate[]; lower: Microstate[] } {
    const byProtons = microstatesByProtons(this.molecule);
    return { upper: byProtons[this.step.protons + 1], lower: byProtons[this.step.protons] };
  }

  /** Largest first. */
  siteShares(minShare: number): SiteShare[] {
    checkFraction(minShare, "minShare");
    return this.sensitivities
      .map((share, site) => ({ site: this.molecule.sites[site], share }))
      .filter(({ share }) => Math.abs(share) >= minShare)
      .sort(byShare);
  }

  /** Largest first. A transition counts by the product of its two microstates' shares of their charges. */
  contributions(minShare: number): Contribution[] {
    checkFraction(minShare, "minShare");
    this.knownContributions ??= this.allContributions();
    return this.knownContributions.filter(({ share }) => share >= minShare);
  }

  private allContributions(): Contribution[] {
    const { upper, lower } = this.sides;
    const listed = new Set(lower.map((microstate) => microstate.key));
    const weighted = upper
      .filter((microstate) => microstate.shareOfCharge >= NEGLIGIBLE_SHARE * upper[0].shareOfCharge)
      .flatMap((microstate) => microstate.deprotonations)
      .filter((transition) => listed.has(transition.deprotonated.key))
      .map((transition) => ({
        transition,
        share: transition.protonated.shareOfCharge * transition.deprotonated.shareOfCharge,
      }));
    const total = weighted.reduce((sum, { share }) => sum + share, 0);
    return weighted.map(({ transition, share }) => ({ transition, share: share / total })).sort(byShare);
  }
}

/** Every macro-pKa in the supported range, ascending. */
export const macroSteps = (molecule: Prediction): MacroStep[] => molecule.kept(allSteps);

function allSteps(molecule: Prediction): MacroStep[] {
  return molecule.summary.steps
    .map((step) => new MacroStep(molecule, step))
    .sort((first, second) => first.value - second.value);
}

export function macroPKas(molecule: Prediction, range: PHRange): MacroStep[] {
  checkOrder(range);
  return macroSteps(molecule).filter(({ value }) => value >= range.min && value <= range.max);
}

/** The one between the same two charges. Null when it is outside the supported range. */
export function stepOf({ molecule, deprotonated }: Transition): MacroStep | null {
  return macroSteps(molecule).find(({ toCharge }) => toCharge === deprotonated.charge) ?? null;
}

function byShare(first: { share: number }, second: { share: number }): number {
  return second.share - first.share;
}

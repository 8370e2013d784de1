import type { ParentAtom } from "../../chem/parent/parent.js";
import type { RemovedFragment } from "../../chem/parent/standardise.js";
import type { EnergyModel } from "../../equilibrium/energy-model.js";
import { uncertaintyOf } from "../../ml/network/uncertainty.js";
import { rounded } from "../../rounded.js";
import {
  type Conditions,
  conditionsOf,
  isSameMedium,
  type Medium,
  type MediumChange,
  mediumOf,
  STANDARD_MEDIUM,
} from "../conditions.js";
import type { AppliedCorrection } from "./applied-correction.js";
import type { PredictionRecord, SiteKind, RecordSummary, Warning } from "../record/record.js";
import { energiesIn, shiftError } from "../record/medium-shift.js";
import { SiteSystem } from "../record/site-system.js";
import { summarise } from "../record/summary.js";

/** How one caller drew the molecule. */
export interface Drawing {
  readonly structure: string;
  /** For each atom of the parent, its index in `structure`. */
  readonly callerAtoms: readonly number[];
  readonly removed: readonly RemovedFragment[];
}

export interface Site {
  /** Its place in `Prediction.sites`, and in every list of the energetics. */
  readonly index: number;
  /** In the caller's atom order. */
  readonly atomIndex: number;
  readonly parentAtom: ParentAtom;
  readonly group: string;
  readonly kind: SiteKind;
}

/**
 * One caller's view of a record. It does no input or output, and works out each part when first asked.
 * Without a drawing, atoms are numbered as in the parent's SMILES.
 */
export class Prediction {
  readonly system: SiteSystem;
  private knownSummary?: RecordSummary;
  private knownSites?: Site[];
  private knownViews?: Map<unknown, unknown>;
  private knownUnchargedShare?: number;
  private shift?: { readonly from: Prediction; readonly to: Medium };

  constructor(
    readonly record: PredictionRecord,
    private readonly drawing?: Drawing,
    readonly appliedCorrection?: AppliedCorrection<Prediction>,
  ) {
    this.system = new SiteSystem(record.energetics);
    this.knownSummary = record.summary;
  }

  get inchiKey(): string {
    return this.record.inchiKey;
  }

  get smiles(): string {
    return this.record.smiles;
  }

  /** The text that atom indices refer to. */
  get structure(): string {
    return this.drawing?.structure ?? this.record.smiles;
  }

  /** For each atom of the parent, its index in `structure`. Undefined without a drawing. */
  get callerAtoms(): readonly number[] | undefined {
    return this.drawing?.callerAtoms;
  }

  get removed(): readonly RemovedFragment[] {
    return this.drawing?.removed ?? [];
  }

  get warnings(): readonly Warning[] {
    return this.record.warnings;
  }

  get summary(): RecordSummary {
    return (this.knownSummary ??= summarise(this.system));
  }

  get hasSummary(): boolean {
    return this.knownSummary !== undefined;
  }

  /** The sites that can change in or near the supported range, in the parent's order. */
  get sites(): Site[] {
    return (this.knownSites ??= this.record.energetics.sites.map(
      ({ atom, smilesAtom, group, kind }, index) => {
        return {
          index,
          atomIndex: this.drawing?.callerAtoms[atom] ?? smilesAtom,
          parentAtom: atom,
          group,
          kind,
        };
      },
    ));
  }

  /** Of the molecules with net charge 0. The rest of them are zwitterions. */
  get unchargedShare(): number {
    return (this.knownUnchargedShare ??= this.system.unchargedShare(this.summary.logSums));
  }

  get medium(): Medium {
    return this.shift?.to ?? STANDARD_MEDIUM;
  }

  /** This molecule in the standard medium, where it is predicted and corrected. */
  get standard(): Prediction {
    return this.shift?.from ?? this;
  }

  /** The same molecule in another medium. Throws a RequestError for one out of range. */
  at(change: MediumChange): Prediction {
    if (isSameMedium(change, this.medium)) return this;
    const { standard } = this;
    const medium = mediumOf(change, this.medium);
    if (isSameMedium(medium, this.medium)) return this;
    if (isSameMedium(medium, STANDARD_MEDIUM)) return standard;
    const shifted = standard.withEnergies(energiesIn(standard.record.energetics, medium));
    shifted.shift = { from: standard, to: medium };
    return shifted;
  }

  /** This molecule's own medium, at a pH. Throws a RequestError for one out of range. */
  conditionsAt(pH: number): Conditions {
    return conditionsOf({ pH }, this.medium);
  }

  /** What `derive` makes of this molecule, worked out once. */
  kept<View>(derive: (molecule: Prediction) => View): View {
    return (this.knownViews ??= new Map()).getOrInsertComputed(derive, () => derive(this)) as View;
  }

  /** Adds the error of the shift to this medium to that of a pKa that starts from a net charge. */
  widened(uncertainty: number, fromCharge: number): number {
    return this.shift
      ? rounded(Math.hypot(uncertainty, shiftError(this.medium, fromCharge)), 3)
      : uncertainty;
  }

  /** Of any micro-pKa of one site. */
  uncertaintyAt(site: Site): number {
    const weights = this.sites.map(({ index }) => (index === site.index ? 1 : 0));
    const told = this.appliedCorrection?.steps.find((step) => step.isOfOneSite && step.site === site.index);
    return told?.uncertainty ?? rounded(uncertaintyOf(this.record.energetics, weights), 3);
  }

  /** The same molecule with other energies on the same sites. This view does not change. */
  withEnergies({ pKa, coupling }: EnergyModel, correction = this.appliedCorrection): Prediction {
    const energetics = { ...this.record.energetics, pKa, coupling };
    return new Prediction({ ...this.record, energetics, summary: undefined }, this.drawing, correction);
  }

  /** Takes over a summary that a worker has made of the same energies. */
  adoptSummary(summary: RecordSummary): void {
    this.knownSummary ??= summary;
  }
}

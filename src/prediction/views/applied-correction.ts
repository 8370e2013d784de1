export type FitName = "MEASURED" | "SIMILAR" | "LIBRARY" | "NONE";

export interface CorrectedStep {
  readonly fromCharge: number;
  readonly fit: FitName;
  /** Takes the place of the network's. */
  readonly uncertainty: number;
  /** The site that gives most of the proton. */
  readonly site: number;
  /** Whether it gives nearly all of it, so that the step tells its micro-pKa too. */
  readonly isOfOneSite: boolean;
}

/** What a corrected molecule remembers of its correction. */
export interface AppliedCorrection<Molecule> {
  readonly library: string;
  /** Differs between libraries, and between the revisions of one. */
  readonly version: string;
  /** The molecule before, in the standard medium. */
  readonly raw: Molecule;
  readonly steps: readonly CorrectedStep[];
  /** From measured logD and logP: added to every logP and logD, and multiplying their uncertainty. */
  readonly partition?: { readonly fit: FitName; readonly shift: number; readonly uncertaintyFactor: number };
}

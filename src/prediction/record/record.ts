import type { ParentAtom } from "../../chem/parent/parent.js";
import type { SiteGroup } from "../../chem/sites/site-groups.js";
import type { EnergyModel } from "../../equilibrium/energy-model.js";
import type { ChargeLayout } from "../../equilibrium/ionic-strength.js";
import type { SiteKind, SiteRoles } from "../../equilibrium/ionisation.js";
import type { Transfer } from "../../equilibrium/transfer.js";
import type { Calibration, PartitionCalibration } from "../../ml/network/uncertainty.js";

export type { SiteKind };

export interface Warning {
  readonly code: string;
  readonly message: string;
}

/** A site that can change in or near the supported pH range. */
export interface SiteRecord {
  /** In the parent's own atom order. */
  readonly atom: ParentAtom;
  /** The same atom in the parent's SMILES. */
  readonly smilesAtom: number;
  readonly group: SiteGroup;
  readonly kind: SiteKind;
  readonly symmetryClass: number;
}

/** All that the arithmetic needs. Every list is over the active sites. */
export interface Energetics extends EnergyModel, SiteRoles, ChargeLayout {
  readonly sites: readonly SiteRecord[];
  /** Net charge with every active site empty. */
  readonly bareCharge: number;
  readonly deviations: number[][];
  readonly expectedError: number[];
  readonly calibration: Calibration;
  /** From water to octanol. It stays as it is when the energies in water are shifted. */
  readonly transfer: Transfer;
  readonly expectedLogPError: number;
  readonly partitionCalibration: PartitionCalibration;
}

/** The step from `protons` + 1 to `protons`. */
export interface StepRecord {
  readonly protons: number;
  readonly uncertainty: number;
  readonly site: number;
  readonly kind: SiteKind;
  readonly isComplex: boolean;
}

/** What the usual query asks for, worked out in advance. */
export interface RecordSummary {
  readonly logSums: readonly number[];
  /** The same in octanol, on the same scale. */
  readonly octanolSums: readonly number[];
  /** Those within the supported range. */
  readonly steps: readonly StepRecord[];
  /** The microstates that pass the default fraction at the default pH: state as digits, and multiplicity. */
  readonly mainForms: readonly (readonly [string, number])[];
}

/** One parent's prediction as plain JSON. Nothing in it depends on how a caller drew the molecule. */
export interface PredictionRecord {
  readonly inchiKey: string;
  readonly smiles: string;
  /** A character for each site of the parent: "." when it is active, or else its fixed state, "0" or "1". */
  readonly frozen: string;
  readonly energetics: Energetics;
  /** Absent once the energies have been corrected or shifted. */
  readonly summary?: RecordSummary;
  /** SMILES by state as digits. */
  readonly drawn: Readonly<Record<string, string>>;
  readonly warnings: readonly Warning[];
}

/** Spreads a state of the active sites over all the parent's sites. */
export function protonatedSites(frozen: string, state: readonly number[]): boolean[] {
  let active = 0;
  return Array.from(frozen, (mark) => (mark === "." ? state[active++] === 1 : mark === "1"));
}

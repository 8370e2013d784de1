import { STANDARD_MEDIUM } from "../equilibrium/water.js";

/** What a measurement says of its conditions. Whatever it leaves out is taken to be the default. */
export interface StatedConditions {
  /** In °C. */
  temperature?: number | null;
  /** In mol/L. */
  ionicStrength?: number | null;
}

/** The same text for measurements that were made at the same conditions. */
export const conditionsKey = ({ temperature, ionicStrength }: StatedConditions): string =>
  `${temperature ?? STANDARD_MEDIUM.temperature} ${ionicStrength ?? STANDARD_MEDIUM.ionicStrength}`;

/** A measured pKa as a user gives it, in a request or a file. */
export interface Measurement extends StatedConditions {
  structure: string;
  pKa: number;
  /** Net charge before the proton leaves. */
  fromCharge?: number | null;
  /** Counts from 0 in `structure`. */
  atomIndex?: number | null;
  kind?: "acid" | "base" | null;
  /** SMILES of the forms on either side of the step; they give the step when `fromCharge` does not. */
  protonated?: string[];
  deprotonated?: string[];
  name?: string | null;
  /** Values read from one record share one `fields` array, and are never taken for duplicates. */
  fields?: readonly unknown[];
  /** Says the same by a label, for values that have lost their `fields`. */
  record?: number | string;
}

export const recordOf = ({ record, fields }: Measurement): unknown => record ?? fields;

export type DropReason =
  "UNREADABLE" | "BAD_STRUCTURE" | "BAD_VALUE" | "BAD_STEP" | "BAD_ATOM" | "BAD_CONDITIONS" | "OUTLIER";

export interface Dropped<Row> {
  row: Row;
  reason: DropReason;
  message: string;
}

export interface ParentIdentity {
  inchiKey: string;
  smiles: string;
}

/** Throws for a structure that it cannot use. */
export type Standardise<Parent extends ParentIdentity> = (structure: string) => {
  parent: Parent;
  /** For each atom of the parent, its index in `structure`. */
  callerAtoms: ArrayLike<number>;
  /** Net charge of the kept fragment as it was drawn. */
  charge: number;
};

/** What a row says about its parent molecule. */
export interface Identity<Parent> {
  parent: Parent;
  fromCharge?: number;
  /** An atom of the parent. */
  parentAtom?: number;
}

/** One pKa of one parent molecule. */
export interface CuratedMeasurement<Row, Parent> extends Identity<Parent> {
  /** The mean of `rows`. */
  pKa: number;
  kind?: "acid" | "base";
  rows: Row[];
}

/** The first block of an InChIKey, which stereoisomers share. */
export const skeletonKey = (inchiKey: string): string => inchiKey.slice(0, inchiKey.indexOf("-"));

const signed = (charge: number): string => (charge > 0 ? `+${charge}` : String(charge));
export const describeStep = (fromCharge: number): string =>
  `${signed(fromCharge)} to ${signed(fromCharge - 1)}`;

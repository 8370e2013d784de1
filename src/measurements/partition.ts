import type { StatedConditions } from "./measurement.js";

/** In the order in which a file's columns are preferred. */
export const PROPERTIES = ["pKa", "logD", "logP"] as const;
export type MeasuredProperty = (typeof PROPERTIES)[number];
export type PartitionProperty = Exclude<MeasuredProperty, "pKa">;

/** Where nearly every logD is measured. */
export const USUAL_PH = 7.4;

/** A measured logD or logP, between octanol and water. */
export interface PartitionMeasurement extends StatedConditions {
  structure: string;
  property: PartitionProperty;
  value: number;
  /** Null for a logP. */
  pH: number | null;
  name?: string | null;
}

export const isPartition = <Row extends object>(row: Row): row is Extract<Row, PartitionMeasurement> =>
  "property" in row;

/** The first that any of the rows measures. */
export function preferredProperty(rows: readonly object[]): MeasuredProperty {
  const present = new Set(rows.map((row) => ("property" in row ? row.property : "pKa")));
  return PROPERTIES.find((property) => present.has(property)) ?? "pKa";
}

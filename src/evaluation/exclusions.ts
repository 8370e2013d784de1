import type { DropReason } from "../measurements/measurement.js";
import type { MoleculeRow } from "./rows.js";

/** An input row that could not be scored. */
export interface Exclusion {
  position: number;
  name: string;
  reason: DropReason | "NO_PREDICTION" | "NOT_USED";
  message: string;
}

/** Every measurement is behind a value of one molecule, or is excluded. */
export interface ScoredRows {
  molecules: MoleculeRow[];
  excluded: Exclusion[];
}

export function exclude(
  { position, name }: { position: number; name?: string | null },
  reason: Exclusion["reason"],
  message: string,
): Exclusion {
  return { position, name: name ?? "", reason, message };
}

/** What the owner of a library is told about a measurement, besides its step. */
import { isPartition } from "../measurements/partition.js";
import type { LibraryRow } from "./rows.js";

export enum NoteCode {
  AVERAGED = "AVERAGED",
  CONFLICT = "CONFLICT",
  FAR_FROM_PREDICTION = "FAR_FROM_PREDICTION",
}

export interface Note {
  readonly code: NoteCode;
  readonly message: string;
  readonly measurementIds: readonly number[];
}

/** Repeats farther than this from their median conflict. So two that differ by more than a unit both do. */
export const FARTHEST_REPEAT = 0.5;

/** A reference compound may have been measured a thousand times. */
const MAX_NAMED = 5;
const FAR = { units: 2, deviations: 3 };

const valueOf = (row: LibraryRow): number => (isPartition(row) ? row.value : row.pKa);

function othersIn(rows: readonly LibraryRow[], own: LibraryRow) {
  const others = rows.slice(0, MAX_NAMED + 1).filter((row) => row !== own);
  const more = rows.length > MAX_NAMED + 1 ? " and more" : "";
  return {
    measurementIds: others.map(({ id }) => id),
    listed: others.map((row) => `${valueOf(row)} (id ${row.id})`).join(", ") + more,
  };
}

export function averageNote(own: LibraryRow, repeats: readonly LibraryRow[], mean: number): Note {
  const { measurementIds, listed } = othersIn(repeats, own);
  const where =
    isPartition(own) || (own.temperature ?? own.ionicStrength) == null ? "" : " at the default conditions";
  const message = `Averaged with ${listed}, to ${mean.toFixed(2)}${where}.`;
  return { code: NoteCode.AVERAGED, message, measurementIds };
}

export function conflictNote(own: LibraryRow, rivals: readonly LibraryRow[]): Note {
  const { measurementIds, listed } = othersIn(rivals, own);
  const message = `${valueOf(own)} conflicts with ${listed} for the same ${isPartition(own) ? own.property : "step"}. Edit or remove the wrong one.`;
  return { code: NoteCode.CONFLICT, message, measurementIds };
}

export function farNote(
  value: number,
  { raw, uncertainty }: { raw: number; uncertainty: number },
): Note | undefined {
  const miss = Math.abs(value - raw);
  if (miss <= Math.max(FAR.units, FAR.deviations * uncertainty)) return undefined;
  const message = `It lies ${miss.toFixed(1)} units from the predicted ${raw.toFixed(2)}. Check the value and the structure.`;
  return { code: NoteCode.FAR_FROM_PREDICTION, message, measurementIds: [] };
}

/** Reduces a library's logD and logP rows to one miss of the model for each molecule. */
import { groups, mean } from "d3-array";
import { outlierTest } from "../../measurements/curate.js";
import type { ParentIdentity } from "../../measurements/measurement.js";
import { averageNote, conflictNote, FARTHEST_REPEAT, farNote, type Note } from "../notes.js";
import type { PartitionRow } from "../rows.js";
import type { PartitionProfile } from "./profile.js";
import { repeatKey } from "./readings.js";

/** The mean of some repeats, and what the model predicts for them. */
export interface PartitionReading {
  /** Null for a logP. */
  readonly pH: number | null;
  readonly measured: number;
  readonly raw: number;
}

export interface MeasuredPartition extends ParentIdentity {
  readonly name: string;
  readonly outline: string;
  readonly uncertainty: number;
  readonly readings: readonly PartitionReading[];
  readonly measurementIds: readonly number[];
}

export interface ListedPartition extends Omit<PartitionRow, "profile">, ParentIdentity {
  readonly raw?: number;
  readonly problem?: string;
  readonly notes: readonly Note[];
}

export type ProfiledPartitionRow = PartitionRow & { profile: PartitionProfile };

/** In a fixed order, so that ties do not depend on the order in which rows were added. */
export function partitionsByParent(rows: readonly PartitionRow[]): ProfiledPartitionRow[][] {
  const profiled = rows.filter((row): row is ProfiledPartitionRow => !("reason" in row.profile));
  return groups(profiled, ({ profile }) => profile.parent.smiles)
    .sort(([first], [second]) => (first < second ? -1 : 1))
    .map(([, own]) => own);
}

function repeatsIn(rows: readonly ProfiledPartitionRow[]) {
  return groups(rows, repeatKey).map(([, repeats]) => {
    const isOutlier = outlierTest(
      repeats.map(({ value }) => value),
      FARTHEST_REPEAT,
    );
    const kept = repeats.filter(({ value }) => !isOutlier(value));
    return { repeats, kept, isOutlier, measured: mean(kept, ({ value }) => value) };
  });
}

/** `rows` are all those of one molecule. Undefined if they all conflict. */
export function measuredPartition(rows: readonly ProfiledPartitionRow[]): MeasuredPartition | undefined {
  const agreed = repeatsIn(rows).filter(({ kept }) => kept.length > 0);
  const used = agreed.flatMap(({ kept }) => kept);
  if (used.length === 0) return undefined;
  const { parent, outline } = used[0].profile;
  return {
    ...parent,
    outline,
    name: used.find(({ name }) => name)?.name ?? "",
    uncertainty: mean(used, ({ profile }) => profile.uncertainty)!,
    readings: agreed.map(({ kept: [{ pH, profile }], measured }) => ({
      pH,
      measured: measured!,
      raw: profile.raw,
    })),
    measurementIds: used.map(({ id }) => id),
  };
}

/** `rows` must hold all the library's rows of each molecule in it. */
export function describePartitions(rows: readonly PartitionRow[]): ListedPartition[] {
  const remarks = new Map<number, { problem?: string; notes: Note[] }>();
  for (const { repeats, kept, isOutlier, measured } of partitionsByParent(rows).flatMap(repeatsIn)) {
    for (const row of repeats) {
      const conflict = isOutlier(row.value) ? conflictNote(row, repeats) : undefined;
      const average = !conflict && kept.length > 1 ? averageNote(row, kept, measured!) : undefined;
      const notes = [farNote(row.value, row.profile), conflict, average].filter((note) => note !== undefined);
      remarks.set(row.id, { problem: conflict?.message, notes });
    }
  }
  return rows.map(({ profile, ...row }) =>
    "reason" in profile
      ? { ...row, smiles: "", inchiKey: "", problem: profile.message, notes: [] }
      : { ...row, ...profile.parent, raw: profile.raw, ...remarks.get(row.id)! },
  );
}

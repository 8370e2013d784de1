import { deviation, groups, mean, median } from "d3-array";
import { type Entry, groupRepeats } from "./duplicates.js";
import { identify, type Rejection } from "./identify.js";
import type {
  CuratedMeasurement,
  Dropped,
  Identity,
  Measurement,
  ParentIdentity,
  Standardise,
} from "./measurement.js";

/** Every row is either in the `rows` of one measurement or in `dropped`. */
export interface Curation<Row, Parent> {
  /** Molecules in the order of their first row; the values of each one ascending. */
  measurements: CuratedMeasurement<Row, Parent>[];
  /** In the order of the rows. */
  dropped: Dropped<Row>[];
}

/**
 * Among fewer than six values none can lie two standard deviations from their mean, however wrong it
 * is, so distance from the median counts too. Two values more than twice this apart are both dropped.
 */
const FARTHEST_FROM_MEDIAN = 1;

/** Repeats that agree to within the precision of a titration are not outliers. */
const PRECISION = 0.05;

export function outlierTest(
  values: number[],
  farthest = FARTHEST_FROM_MEDIAN,
): (value: number) => string | undefined {
  const [centre, middle, spread] = [mean(values)!, median(values)!, deviation(values) ?? 0];
  const repeats = `of the ${values.length} values for this step`;
  return (value) => {
    if (Math.abs(value - centre) > Math.max(2 * spread, PRECISION)) {
      return `${value} is more than two standard deviations from the mean (${centre.toFixed(2)}) ${repeats}.`;
    }
    if (Math.abs(value - middle) > farthest) {
      return `${value} is more than ${farthest} unit from the median (${middle.toFixed(2)}) ${repeats}.`;
    }
    return undefined;
  };
}

/** What the entries that say anything agree on. */
export function agreed<T>(values: (T | null | undefined)[]): T | undefined {
  const stated = new Set(values.filter((value) => value != null));
  return stated.size === 1 ? [...stated][0] : undefined;
}

/**
 * The second half of `curate`, for callers that ran `identify` elsewhere. `identities[i]` is for `rows[i]`.
 * Only rows that `poolOf` gives the same text can be repeats of each other.
 */
export function mergeIdentified<Row extends Measurement, Parent extends ParentIdentity>(
  rows: readonly Row[],
  identities: readonly (Identity<Parent> | Rejection)[],
  poolOf: (parent: Parent, row: Row) => string,
): Curation<Row, Parent> {
  const rejections = new Map<Row, Rejection>();
  const molecules = new Map<string, Entry<Row, Parent>[]>();
  rows.forEach((row, position) => {
    const identity = identities[position];
    if ("reason" in identity) return void rejections.set(row, identity);
    molecules.getOrInsert(poolOf(identity.parent, row), []).push({ ...identity, row });
  });

  const merge = (group: Entry<Row, Parent>[]): CuratedMeasurement<Row, Parent>[] => {
    const whyOutlier = outlierTest(group.map(({ row }) => row.pKa));
    const kept = group.filter(({ row }) => {
      const message = whyOutlier(row.pKa);
      if (message) rejections.set(row, { reason: "OUTLIER", message });
      return !message;
    });
    if (kept.length === 0) return [];
    return [
      {
        parent: kept[0].parent,
        pKa: mean(kept, ({ row }) => row.pKa)!,
        fromCharge: agreed(kept.map(({ fromCharge }) => fromCharge)),
        parentAtom: agreed(kept.map(({ parentAtom }) => parentAtom)),
        kind: agreed(kept.map(({ row }) => row.kind)),
        rows: kept.map(({ row }) => row),
      },
    ];
  };
  const measurements = [...molecules.values()].flatMap((entries) =>
    groupRepeats(entries)
      .flatMap(merge)
      .sort((a, b) => a.pKa - b.pKa),
  );
  const dropped = rows.flatMap((row) => {
    const rejection = rejections.get(row);
    return rejection ? [{ row, ...rejection }] : [];
  });
  return { measurements, dropped };
}

/**
 * Reduces public data to one value per molecule and step, and reports each row that it leaves out. It pools by
 * InChIKey, because sources draw one compound's C=N bonds either way.
 */
export function curate<Row extends Measurement, Parent extends ParentIdentity>(
  rows: readonly Row[],
  standardise: Standardise<Parent>,
): Curation<Row, Parent> {
  return mergeIdentified(
    rows,
    rows.map((row) => identify(row, standardise)),
    ({ inchiKey }) => inchiKey,
  );
}

export function byMolecule<Value extends { parent: ParentIdentity }>(
  measurements: readonly Value[],
): Value[][] {
  return groups(measurements, ({ parent }) => parent.smiles).map(([, values]) => values);
}

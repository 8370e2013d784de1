import { median } from "d3-array";
import { type Identity, type Measurement, recordOf } from "./measurement.js";

export interface Entry<Row, Parent> extends Identity<Parent> {
  row: Row;
}

/**
 * Two steps of one molecule lie at least log 4 = 0.6 apart, even for two equal sites that do not feel
 * each other. So values with no stated step are repeats of one step if they lie closer than this.
 */
const REPEAT_SPAN = 0.55;

class Group<Row extends Measurement, Parent> {
  readonly entries: Entry<Row, Parent>[] = [];
  private readonly records = new Set<unknown>();
  private kind: Measurement["kind"];
  private parentAtom: number | undefined;
  /** What a value is compared with: the median of a stated step, otherwise the lowest value. */
  anchor = NaN;

  add(entry: Entry<Row, Parent>): this {
    this.entries.push(entry);
    if (recordOf(entry.row) !== undefined) this.records.add(recordOf(entry.row));
    this.kind ??= entry.row.kind;
    this.parentAtom ??= entry.parentAtom;
    return this;
  }

  distanceTo({ row, parentAtom }: Entry<Row, Parent>): number {
    const differ = <T>(a?: T, b?: T): boolean => a != null && b != null && a !== b;
    const isOtherStep =
      this.records.has(recordOf(row)) || differ(this.kind, row.kind) || differ(this.parentAtom, parentAtom);
    return isOtherStep ? Infinity : Math.abs(row.pKa - this.anchor);
  }
}

/** Splits the entries of one molecule into groups that each measure one step. */
export function groupRepeats<Row extends Measurement, Parent>(
  entries: Entry<Row, Parent>[],
): Entry<Row, Parent>[][] {
  const byStep = new Map<number, Group<Row, Parent>>();
  for (const entry of entries) {
    if (entry.fromCharge === undefined) continue;
    byStep.getOrInsertComputed(entry.fromCharge, () => new Group()).add(entry);
  }
  const groups = [...byStep].sort(([a], [b]) => a - b).map(([, group]) => group);
  for (const group of groups) group.anchor = median(group.entries, ({ row }) => row.pKa)!;

  const unstated = entries.filter(({ fromCharge }) => fromCharge === undefined);
  for (const entry of unstated.sort((a, b) => a.row.pKa - b.row.pKa)) {
    let nearest = groups.reduce<Group<Row, Parent> | undefined>(
      (best, group) => (group.distanceTo(entry) < (best?.distanceTo(entry) ?? REPEAT_SPAN) ? group : best),
      undefined,
    );
    if (!nearest) {
      nearest = new Group();
      nearest.anchor = entry.row.pKa;
      groups.push(nearest);
    }
    nearest.add(entry);
  }
  return groups.map((group) => group.entries);
}

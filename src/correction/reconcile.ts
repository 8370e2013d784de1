/** Works out which of the rows that are sent to a library are new, which it holds, and which mend one of its own. */
import { minIndex, rollup } from "d3-array";
import type {
  HeldMeasurement,
  HeldMeasurements,
  StoredMeasurement,
  UnplacedMeasurement,
} from "../store/library-rows.js";
import type { Change } from "./write-report.js";

export interface SentRow {
  readonly row: UnplacedMeasurement;
  /** In an export: the measurement that it was. */
  readonly id?: number;
  /** The same for the values of one record. */
  readonly record: unknown;
  /** The predicted pKa values of its molecule, if it is a pKa. */
  readonly steps?: readonly number[];
}

export interface Reconciled {
  /** Those to store: new ones, and those that replace one of their id. */
  readonly rows: StoredMeasurement[];
  readonly changes: Change[];
}

type Row = Omit<HeldMeasurement, "id" | "record" | "batch"> & Pick<SentRow, "id" | "steps">;
type Column = keyof Row;

const CONDITIONS = ["pH", "temperature", "ionicStrength"] as const;
const STEP_DETAILS = ["fromCharge", "kind", "atomIndex"] as const;
const DETAILS = [...CONDITIONS, ...STEP_DETAILS] as const;
const ESSENTIALS = ["name", "smiles", "value"] as const;

/** Whether `row` states no detail that `other` does not state too. */
const addsNothingTo = (row: Row, other: Row): boolean =>
  DETAILS.every((column) => row[column] === null || row[column] === other[column]);

const isNamed = ({ name }: Row): boolean => name !== "";

/** A value this near to a predicted step is hardly a slip for another. */
const PLAUSIBLE_MISS = 1;

/** By what the two state, or else by the steps that their values plainly belong to. */
function isOtherStep(sent: Row, held: Row): boolean {
  const stated = STEP_DETAILS.find((column) => sent[column] !== null && held[column] !== null);
  if (stated && sent[stated] !== held[stated]) return true;
  if (stated === "fromCharge") return false;
  const [first, second] = [sent, held].map(({ value }) =>
    minIndex(sent.steps ?? [], (step) =>
      Math.abs(step - value) <= PLAUSIBLE_MISS ? Math.abs(step - value) : NaN,
    ),
  );
  return first >= 0 && second >= 0 && first !== second;
}

/** Pairs each sent row with at most one held row, and each held row with at most one sent. */
class Pairing {
  readonly partners = new Map<SentRow, { held: HeldMeasurement; isChanged: boolean }>();
  private readonly taken = new Set<number>();
  private readonly parents: Map<string, string>;

  constructor(private readonly sent: readonly SentRow[]) {
    this.parents = new Map(
      (["inchiKey", "structure"] as const).flatMap((by) => sent.map(({ row }) => [row[by], row.smiles])),
    );
  }

  get unpaired(): SentRow[] {
    return this.sent.filter((each) => !this.partners.has(each));
  }

  /** Pairs rows that agree in `columns` and pass `accept`, nearest values first. */
  pair(
    held: readonly HeldMeasurement[],
    columns: readonly Column[],
    isChanged: boolean,
    accept: (sent: Row, held: Row) => boolean = () => true,
  ): void {
    const keyOf = (row: Row) => JSON.stringify([row.property, ...columns.map((column) => row[column])]);
    const free = held.filter(({ id }) => !this.taken.has(id)).map((row) => this.asSentToday(row));
    const byKey = Map.groupBy(free, keyOf);
    const offers = this.unpaired.flatMap((sent) => {
      const row = { ...sent.row, name: sent.row.name.trim(), id: sent.id, steps: sent.steps };
      const candidates = byKey.get(keyOf(row));
      if (!candidates) return [];
      const gapTo = (other: Row) => (accept(row, other) ? Math.abs(other.value - row.value) : undefined);
      const nearest = () =>
        columns.includes("value")
          ? candidates.findIndex((other) => accept(row, other))
          : minIndex(candidates, gapTo);
      return [{ sent, candidates, nearest, gap: Math.abs((candidates[nearest()]?.value ?? 0) - row.value) }];
    });
    for (const { sent, candidates, nearest } of offers.sort((first, second) => first.gap - second.gap)) {
      const position = nearest();
      if (position < 0) continue;
      const [partner] = candidates.splice(position, 1);
      this.partners.set(sent, { held: partner, isChanged });
      this.taken.add(partner.id);
    }
  }

  /** A row that an earlier version stored may have no parent, or one that is now written otherwise. */
  private asSentToday(row: HeldMeasurement): HeldMeasurement {
    const smiles = this.parents.get(row.structure) ?? (row.smiles || this.parents.get(row.inchiKey));
    return { ...row, name: row.name.trim(), smiles: smiles ?? "" };
  }
}

/** An id counts only if something else agrees too, since the export may be another database's. */
async function pairExported(pairing: Pairing, held: HeldMeasurements): Promise<void> {
  const ids = pairing.unpaired.flatMap(({ id }) => (id !== undefined && (id | 0) === id ? id : []));
  const rows = await held.where("id", ids);
  pairing.pair(rows, ["id", ...ESSENTIALS, ...DETAILS], false);
  pairing.pair(rows, ["id", "smiles"], true);
  pairing.pair(rows, ["id", "name"], true, isNamed);
  pairing.pair(rows, ["id", "value"], true);
}

async function pairRepeated(pairing: Pairing, held: HeldMeasurements): Promise<void> {
  const rows = await held.where(
    "inchiKey",
    pairing.unpaired.map(({ row }) => row.inchiKey),
  );
  pairing.pair(rows, [...ESSENTIALS, ...DETAILS], false);
  // Sending a file again must not undo a step that was given to one of its rows since.
  pairing.pair(rows, ESSENTIALS, false, addsNothingTo);
  pairing.pair(rows, ESSENTIALS, true, (sent, stored) => addsNothingTo(stored, sent));
}

/**
 * A new value for a known compound may be a fix or a second measurement. It is a fix only in a mended copy of the
 * file that brought the old value, which shows by repeating at least half of that file. Gives that file's batch.
 */
async function pairMended(pairing: Pairing, held: HeldMeasurements): Promise<number | undefined> {
  if (pairing.unpaired.length === 0 || pairing.partners.size === 0) return undefined;
  const repeats = rollup(
    pairing.partners.values(),
    ({ length }) => length,
    (partner) => partner.held.batch,
  );
  const sizes = await held.batchSizes();
  const batches = [...repeats].flatMap(([batch, count]) => (2 * count >= sizes.get(batch)! ? batch : []));
  const rows = await held.where("batch", batches);
  pairing.pair(rows, ESSENTIALS, true);
  pairing.pair(rows, ["name", "smiles", ...CONDITIONS], true, (sent, stored) => !isOtherStep(sent, stored));
  pairing.pair(rows, ["smiles", "value", ...CONDITIONS], true);
  pairing.pair(rows, ["name", "value", ...CONDITIONS], true, isNamed);
  return batches[0];
}

/** New rows are numbered on from `nextId`. */
export async function reconcile(
  sent: readonly SentRow[],
  held: HeldMeasurements,
  nextId: number,
): Promise<Reconciled> {
  const pairing = new Pairing(sent);
  await pairExported(pairing, held);
  await pairRepeated(pairing, held);
  const batch = (await pairMended(pairing, held)) ?? nextId;

  const records = new Map(
    [...pairing.partners].map(([{ record }, partner]) => [record, partner.held.record]),
  );
  const added = pairing.unpaired.map(({ row, record }, position) => {
    const id = nextId + position;
    return { ...row, id, record: records.getOrInsert(record, id), batch };
  });
  const updated = [...pairing.partners].filter(([, { isChanged }]) => isChanged);
  return {
    rows: [...updated.map(([{ row }, { held: old }]) => ({ ...old, ...row })), ...added],
    changes: updated.map(([{ row }, { held: old }]) => ({
      measurementId: old.id,
      name: row.name,
      property: row.property,
      value: row.value,
      previousValue: old.value,
      previousStructure: old.structure,
    })),
  };
}

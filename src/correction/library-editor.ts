import { sum } from "d3-array";
import { type Measurement, recordOf } from "../measurements/measurement.js";
import { isPartition, type PartitionMeasurement } from "../measurements/partition.js";
import { RequestError } from "../errors.js";
import { listColumns } from "../formats/columns.js";
import type { Services } from "../prediction/services.js";
import { checkExpectation, checkLibraryName, type Expectation, type Library } from "../store/libraries.js";
import type { StoredMeasurement } from "../store/library-rows.js";
import { type Reconciled, reconcile, type SentRow } from "./reconcile.js";
import { profileRows, toStoredProfile } from "./rows.js";
import { BadRowsError, type RowNote, type WriteReport } from "./write-report.js";

/** A row to store. `position` is how errors refer to it: its line in a file, or by default its index. */
export type SubmittedRow = (Measurement | PartitionMeasurement) & {
  position?: number;
  /** In an export: the measurement that it was. */
  id?: number;
};

/** A list of measurements, or all that was read from a file. */
export interface Submission {
  readonly measurements: readonly SubmittedRow[];
  readonly unreadable?: readonly RowNote[];
  /** Records that have no value. */
  readonly blank?: readonly RowNote[];
  /** Marks such as "n.d." beside other values. */
  readonly missing?: readonly RowNote[];
  readonly ignoredColumns?: readonly string[];
}

export interface ImportOptions {
  readonly expect?: Expectation;
  /** Stores the good rows, where a bad one would refuse them all. */
  readonly skipBadRows?: boolean;
}

/** A library after a write, with the measurements that the write added or changed. */
export interface WrittenLibrary extends Library {
  readonly written?: readonly Pick<StoredMeasurement, "id" | "inchiKey">[];
  readonly report?: WriteReport;
}

const MAX_NAME_LENGTH = 1000;

const inOrder = (notes: readonly RowNote[]): RowNote[] =>
  notes
    .map(({ position, name, message }) => ({ position, name: name.slice(0, MAX_NAME_LENGTH), message }))
    .sort((first, second) => first.position - second.position);

function textProblem({ name, structure }: SubmittedRow): string | undefined {
  if ((name?.length ?? 0) > MAX_NAME_LENGTH) return `A name has at most ${MAX_NAME_LENGTH} characters.`;
  // PostgreSQL cannot store these.
  const isStorable = [name ?? "", structure].every((text) => !text.includes("\0") && !/\p{Cs}/u.test(text));
  return isStorable ? undefined : "The name or the structure holds a NUL or half of a surrogate pair.";
}

/** One tenant's writes that need chemistry. Each is one transaction. */
export class LibraryEditor {
  constructor(
    private readonly services: Services,
    private readonly tenantId: string,
  ) {}

  /** Creates the library if it is new. A row that fits no predicted step is still stored. */
  async add(name: string, rows: readonly SubmittedRow[], options?: ImportOptions) {
    return this.write(name, { measurements: rows }, options);
  }

  /** Adds what was read from a file. */
  async import(name: string, file: Submission, options?: ImportOptions) {
    if (file.measurements.length + (file.unreadable?.length ?? 0) > 0) return this.write(name, file, options);
    const unread = file.ignoredColumns?.length ? ` Not read: ${listColumns(file.ignoredColumns)}.` : "";
    throw new RequestError("BAD_USER_INPUT", `The file holds no measured value.${unread}`);
  }

  async update(name: string, id: number, measurement: SubmittedRow): Promise<WrittenLibrary> {
    const { good, bad } = await this.prepare([measurement]);
    if (bad.length > 0) throw new RequestError("BAD_USER_INPUT", `Nothing was changed. ${bad[0].message}`);
    const { row } = good[0];
    await this.checkQuota(good);
    const library = await this.services.store.libraries.replace(this.tenantId, name, id, row);
    return { ...library, written: [{ id, inchiKey: row.inchiKey }] };
  }

  private async write(
    name: string,
    { measurements, unreadable = [], blank = [], missing = [], ignoredColumns = [] }: Submission,
    { expect, skipBadRows }: ImportOptions = {},
  ): Promise<Required<WrittenLibrary>> {
    const { libraries } = this.services.store;
    checkLibraryName(name);
    // The write checks again. This spares the wait for the chemistry.
    if (expect) checkExpectation(name, (await libraries.find(this.tenantId, name)) !== null, expect);
    const { good, bad } = await this.prepare(measurements);
    const leftOut = {
      refused: inOrder([...unreadable, ...bad]),
      skipped: inOrder([...blank, ...missing]),
      ignoredColumns,
    };
    if (leftOut.refused.length > 0 && !(skipBadRows && good.length > 0)) {
      throw new BadRowsError(leftOut, good.length);
    }

    await this.checkQuota(good);
    let outcome!: Reconciled;
    const library = await libraries.write(
      this.tenantId,
      name,
      async (held, nextId) => (outcome = await reconcile(good, held, nextId)).rows,
      expect,
    );
    const { rows, changes } = outcome;
    const counts = {
      added: rows.length - changes.length,
      updated: changes.length,
      unchanged: good.length - rows.length,
    };
    return { ...library, written: rows, report: { ...counts, changes, ...leftOut } };
  }

  private checkQuota(rows: readonly SentRow[]): Promise<void> {
    const bytes = sum(rows, ({ row }) => row.name.length + row.structure.length + row.profile.length);
    return this.services.store.quotas.check(this.tenantId, bytes);
  }

  private async prepare(rows: readonly SubmittedRow[]): Promise<{ good: SentRow[]; bad: RowNote[] }> {
    const profiles = await profileRows(this.services.predictor.pool, rows);
    const good: SentRow[] = [];
    const bad: RowNote[] = [];
    rows.forEach((submitted, index) => {
      const { id, structure, temperature, ionicStrength, position = index } = submitted;
      const [name, profile] = [submitted.name ?? "", profiles[index]];
      if ("reason" in profile) return void bad.push({ position, name, message: profile.message });
      const message = textProblem(submitted);
      if (message !== undefined) return void bad.push({ position, name, message });
      const conditions = { temperature: temperature ?? null, ionicStrength: ionicStrength ?? null };
      const common = { name, structure, ...conditions, ...toStoredProfile(profile) };
      if (isPartition(submitted)) {
        const { property, value, pH } = submitted;
        const row = { ...common, property, value, pH, fromCharge: null, atomIndex: null, kind: null };
        return void good.push({ row, id, record: submitted });
      }
      const stated = {
        fromCharge: ("steps" in profile ? profile.fromCharge : null) ?? null,
        atomIndex: submitted.atomIndex ?? null,
        kind: submitted.kind ?? null,
      };
      const row = { ...common, property: "pKa", value: submitted.pKa, pH: null, ...stated };
      const steps = "steps" in profile ? profile.steps.map(({ raw }) => raw) : undefined;
      good.push({ row, id, steps, record: recordOf(submitted) ?? submitted });
    });
    return { good, bad };
  }
}

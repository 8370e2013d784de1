import type { Measurement } from "../measurements/measurement.js";
import { RequestError } from "../errors.js";
import type { Services } from "../prediction/services.js";
import type { Profile } from "./tasks.js";
import { checkLibraryName, type Library, type NewMeasurement } from "../store/libraries.js";
import { profileRows, toStoredProfile } from "./rows.js";

/** A row to store. `position` is how errors refer to it: its line in a file, or by default its index. */
export interface SubmittedRow extends Measurement {
  position?: number;
}

export interface BadRow {
  readonly position: number;
  readonly name: string;
  readonly message: string;
}

/** A library after a write, and the ids of the measurements that the write added or changed. */
export interface WrittenLibrary extends Library {
  readonly written?: { readonly firstId: number; readonly count: number };
}

const MAX_NAME_LENGTH = 1000;
const ROWS_IN_MESSAGE = 3;
const ROWS_IN_DETAILS = 100;

/** Refuses a whole write. `rows` has every cause, and `details` as many as suit a response. */
export class BadRowsError extends RequestError {
  override readonly details: RequestError["details"] & { readonly rows: readonly BadRow[] };

  constructor(
    readonly rows: readonly BadRow[],
    total: number,
  ) {
    const causes = rows
      .slice(0, ROWS_IN_MESSAGE)
      .map(({ position, message }) => ` Row ${position}: ${message}`);
    super(
      "BAD_USER_INPUT",
      `Nothing was stored: ${rows.length} of ${total} rows cannot be used.${causes.join("")}`,
    );
    this.details = { rows: rows.slice(0, ROWS_IN_DETAILS) };
  }
}

function textProblem({ name, structure }: Measurement): string | undefined {
  if ((name?.length ?? 0) > MAX_NAME_LENGTH) return `A name has at most ${MAX_NAME_LENGTH} characters.`;
  // PostgreSQL cannot store these.
  const isStorable = [name ?? "", structure].every((text) => !text.includes("\0") && !/\p{Cs}/u.test(text));
  return isStorable ? undefined : "The name or the structure holds a NUL or half of a surrogate pair.";
}

/** One tenant's writes that need chemistry. Each stores all of its rows or none. */
export class LibraryEditor {
  constructor(
    private readonly services: Services,
    private readonly tenantId: string,
  ) {}

  /** Creates the library if it is new. A row that fits no predicted step is still stored. */
  async add(
    name: string,
    rows: readonly SubmittedRow[],
    unreadable: readonly BadRow[] = [],
  ): Promise<WrittenLibrary> {
    checkLibraryName(name);
    const { good, bad } = await this.prepare(rows);
    const refused = [...unreadable, ...bad]
      .map(({ position, name, message }) => ({ position, name: name.slice(0, MAX_NAME_LENGTH), message }))
      .sort((first, second) => first.position - second.position);
    if (refused.length > 0) throw new BadRowsError(refused, rows.length + unreadable.length);
    const { library, firstId } = await this.services.store.libraries.add(this.tenantId, name, good);
    return { ...library, written: { firstId, count: good.length } };
  }

  /** Adds what was read from a file. */
  import(
    name: string,
    {
      measurements,
      unreadable = [],
    }: { measurements: readonly SubmittedRow[]; unreadable?: readonly BadRow[] },
  ): Promise<WrittenLibrary> {
    if (measurements.length + unreadable.length > 0) return this.add(name, measurements, unreadable);
    return Promise.reject(new RequestError("BAD_USER_INPUT", "The file holds no measured value."));
  }

  async update(name: string, id: number, measurement: Measurement): Promise<WrittenLibrary> {
    const { good, bad } = await this.prepare([measurement]);
    if (bad.length > 0) throw new RequestError("BAD_USER_INPUT", `Nothing was changed. ${bad[0].message}`);
    const library = await this.services.store.libraries.replace(this.tenantId, name, id, good[0]);
    return { ...library, written: { firstId: id, count: 1 } };
  }

  private async prepare(rows: readonly SubmittedRow[]): Promise<{ good: NewMeasurement[]; bad: BadRow[] }> {
    const profiles = await profileRows(this.services.predictor.pool, rows);
    const good: NewMeasurement[] = [];
    const bad: BadRow[] = [];
    const records = new Map<unknown, number>();
    rows.forEach((row, index) => {
      const { structure, pKa, fields, position = index } = row;
      const [name, outcome] = [row.name ?? "", profiles[index]];
      const message = "reason" in outcome ? outcome.message : textProblem(row);
      if (message !== undefined) return void bad.push({ position, name, message });
      const profile = outcome as Profile;
      const record = records.get(fields) ?? good.length;
      if (fields) records.set(fields, record);
      const stated = {
        fromCharge: profile.fromCharge ?? null,
        atomIndex: row.atomIndex ?? null,
        kind: row.kind ?? null,
      };
      good.push({ record, name, structure, pKa, ...stated, ...toStoredProfile(profile) });
    });
    return { good, bad };
  }
}

/** A library's measurements as their owner sees them: what was sent, and what became of it. */
import type { Services } from "../prediction/services.js";
import type { Library, MeasurementFilter } from "../store/libraries.js";
import { type AssignedBy, assignRows } from "./assign.js";
import type { WrittenLibrary } from "./library-editor.js";
import { allRows, currentRows, type LibraryRow } from "./rows.js";

export interface Assignment {
  readonly fromCharge: number;
  readonly toCharge: number;
  /** In the measurement's own structure. */
  readonly atomIndex: number;
  readonly group: string;
  readonly raw: number;
  readonly by: AssignedBy;
}

export interface ListedMeasurement extends Omit<LibraryRow, "profile"> {
  /** Of the parent. Empty if the present version cannot use the structure. */
  readonly smiles: string;
  readonly inchiKey: string;
  readonly assignment?: Assignment;
  readonly problem?: string;
}

/** `rows` must hold all the library's rows of each molecule in it. */
export function describeRows(rows: readonly LibraryRow[]): ListedMeasurement[] {
  const { values, problems } = assignRows(rows);
  const assigned = new Map(values.flatMap((value) => value.rows.map(({ id }) => [id, value])));
  return rows.map(({ profile, ...row }) => {
    const problem = problems.get(row.id);
    if ("reason" in profile) return { ...row, smiles: "", inchiKey: "", problem };
    const value = assigned.get(row.id);
    const step = profile.steps.find(({ fromCharge }) => fromCharge === value?.step.fromCharge);
    if (!value || !step) return { ...row, ...profile.parent, problem };
    const { fromCharge, atomIndex, group, raw } = step;
    const assignment = { fromCharge, toCharge: fromCharge - 1, atomIndex, group, raw, by: value.by };
    return { ...row, ...profile.parent, assignment };
  });
}

export async function listAll(services: Services, library: Library): Promise<ListedMeasurement[]> {
  return describeRows(await allRows(services, library));
}

/** Reads no more of the library than the molecules on the page. */
export async function listPage(
  services: Services,
  library: Library,
  filter: MeasurementFilter,
): Promise<ListedMeasurement[]> {
  const { libraries } = services.store;
  const page = await libraries.measurements(library, filter);
  const related = await libraries.measurementsOf(
    library,
    page.map(({ inchiKey }) => inchiKey),
  );
  const ids = new Set(page.map(({ id }) => id));
  return describeRows(await currentRows(services, library, related)).filter(({ id }) => ids.has(id));
}

export async function listWritten(services: Services, library: WrittenLibrary): Promise<ListedMeasurement[]> {
  if (!library.written) return [];
  const { firstId, count } = library.written;
  const page = await listPage(services, library, { afterId: firstId - 1, limit: count });
  return page.filter(({ id }) => id < firstId + count);
}

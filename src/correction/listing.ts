/** A library's measurements as their owner sees them: what was sent, and what became of it. */
import { isPartition } from "../measurements/partition.js";
import type { Services } from "../prediction/services.js";
import type { Library, MeasurementFilter } from "../store/libraries.js";
import type { StoredMeasurement } from "../store/library-rows.js";
import { type AssignedBy, assignRows, byParent } from "./assign.js";
import type { WrittenLibrary } from "./library-editor.js";
import type { Note } from "./notes.js";
import { indexOf, sourceOf } from "./open-corrector.js";
import { describePartitions, type ListedPartition } from "./partition/values.js";
import { placeValues } from "./place.js";
import { allRows, currentRows, isPKa, type LibraryRow, type PKaRow } from "./rows.js";
import { dependsOnSeries, type Series } from "./series.js";
import type { StepProfile } from "./tasks.js";

/** A predicted step of a measurement's molecule, at its conditions. */
export interface ListedStep {
  readonly fromCharge: number;
  readonly toCharge: number;
  /** In the measurement's own structure. */
  readonly atomIndex: number;
  readonly group: string;
  readonly raw: number;
}

export interface Assignment extends ListedStep {
  readonly by: AssignedBy;
}

export interface ListedMeasurement extends Omit<PKaRow, "profile"> {
  /** Of the parent. Empty if the present version cannot use the structure. */
  readonly smiles: string;
  readonly inchiKey: string;
  readonly assignment?: Assignment;
  readonly problem?: string;
  readonly notes: readonly Note[];
  readonly steps: readonly ListedStep[];
}

function listedStep({ fromCharge, atomIndex, group, raw, atConditions }: StepProfile): ListedStep {
  return { fromCharge, toCharge: fromCharge - 1, atomIndex, group, raw: atConditions?.raw ?? raw };
}

/** `rows` are a whole library. With its `series`, they need only hold all the rows of each molecule. */
export function describeRows(rows: readonly PKaRow[], series?: Series): ListedMeasurement[] {
  const { values, problems, notes } = assignRows(rows, series);
  const assigned = new Map(values.flatMap((value) => value.rows.map(({ id }) => [id, value])));
  return rows.map(({ profile, ...row }) => {
    if ("reason" in profile) {
      return { ...row, smiles: "", inchiKey: "", problem: profile.message, notes: [], steps: [] };
    }
    const steps = profile.steps.map(listedStep);
    const listed = { ...row, ...profile.parent, steps, notes: notes.get(row.id) ?? [] };
    const value = assigned.get(row.id);
    const step = steps.find(({ fromCharge }) => fromCharge === value?.step.fromCharge);
    return value && step
      ? { ...listed, assignment: { ...step, by: value.by } }
      : { ...listed, problem: problems.get(row.id) };
  });
}

export interface Listing {
  readonly pKas: ListedMeasurement[];
  readonly partitions: ListedPartition[];
}

export function listingOf(rows: readonly LibraryRow[], series?: Series): Listing {
  return {
    pKas: describeRows(rows.filter(isPKa), series),
    partitions: describePartitions(rows.filter(isPartition)),
  };
}

export async function listAll(services: Services, library: Library): Promise<Listing> {
  return listingOf(await allRows(services, library));
}

/** Reads no more of the library than these molecules, unless their analogues could decide a step. */
async function listSome(
  services: Services,
  library: Library,
  wanted: readonly Pick<StoredMeasurement, "id" | "inchiKey">[],
): Promise<Listing> {
  const keys = wanted.map(({ inchiKey }) => inchiKey);
  const rows = await currentRows(
    services,
    library,
    await services.store.libraries.measurementsOf(library, keys),
  );
  const needsSeries =
    rows.length < library.size &&
    byParent(rows.filter(isPKa)).some((own) => dependsOnSeries(placeValues(own)));
  const series = needsSeries ? (await indexOf(sourceOf(services, library))).series : undefined;
  const ids = new Set(wanted.map(({ id }) => id));
  const isWanted = ({ id }: { id: number }) => ids.has(id);
  const { pKas, partitions } = listingOf(rows, series);
  return { pKas: pKas.filter(isWanted), partitions: partitions.filter(isWanted) };
}

export async function listPage(
  services: Services,
  library: Library,
  filter: MeasurementFilter,
): Promise<Listing> {
  return listSome(services, library, await services.store.libraries.measurements(library, filter));
}

export function listWritten(services: Services, library: WrittenLibrary): Promise<Listing> {
  return listSome(services, library, library.written ?? []);
}

/** A library's rows together with what the present model makes of them. */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Rejection } from "../measurements/identify.js";
import type { Measurement, StatedConditions } from "../measurements/measurement.js";
import { isPartition, type PartitionMeasurement } from "../measurements/partition.js";
import { inChunks } from "../measurements/curate-in-workers.js";
import { PREDICTION_VERSION } from "../prediction/version.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { Services } from "../prediction/services.js";
import type { PartitionProfile } from "./partition/profile.js";
import type { Profile } from "./tasks.js";
import type { WorkerPool } from "../workers/pool.js";
import { asStoreError } from "../store/index.js";
import type { Library } from "../store/libraries.js";
import type { StoredMeasurement, StoredProfile } from "../store/library-rows.js";

export interface PKaRow extends StatedConditions {
  id: number;
  record: number;
  name: string;
  structure: string;
  pKa: number;
  fromCharge: number | null;
  atomIndex: number | null;
  kind?: SiteKind;
  /** A rejection only if a later version cannot use what an earlier one stored, or its worker failed. */
  profile: Profile | Rejection;
}

export interface PartitionRow extends PartitionMeasurement {
  id: number;
  record: number;
  name: string;
  profile: PartitionProfile | Rejection;
}

export type LibraryRow = PKaRow | PartitionRow;
export type UnprofiledRow = Omit<PKaRow, "profile"> | Omit<PartitionRow, "profile">;
type AnyProfile = Profile | PartitionProfile;

export const isPKa = (row: LibraryRow): row is PKaRow => !isPartition(row);

export interface ProfiledRow extends PKaRow {
  profile: Profile;
}

export const isProfiled = (row: PKaRow): row is ProfiledRow => !("reason" in row.profile);

export function measurementOf(stored: StoredMeasurement): UnprofiledRow {
  const { id, record, name, structure, property, value, pH, temperature, ionicStrength } = stored;
  const common = { id, record, name, structure, temperature, ionicStrength };
  if (property === "logD" || property === "logP") return { ...common, property, value, pH };
  const kind = (stored.kind ?? undefined) as SiteKind | undefined;
  return { ...common, pKa: value, fromCharge: stored.fromCharge, atomIndex: stored.atomIndex, kind };
}

/** Raise it whenever a profile's shape, or the way that fragments are made, changes. */
const PROFILE_FORMAT = 4;
const PROFILE_VERSION = `${PREDICTION_VERSION}/${PROFILE_FORMAT}`;

/** Few enough that reading and parsing them does not hold up a server's other requests. */
const PAGE_SIZE = 2000;

/** Each row's profile is of its own kind. */
export async function profileRows(
  pool: WorkerPool,
  rows: readonly (Measurement | PartitionMeasurement)[],
): Promise<(AnyProfile | Rejection)[]> {
  // A worker predicts a structure once for all the rows of its batch.
  const together = [...Map.groupBy(rows, ({ structure }) => structure).values()].flat();
  const profiles = await inChunks(together, async (chunk) => {
    const inputs = chunk.map((row) => ({ ...row, fields: undefined }));
    const [ofPKas, ofPartitions] = await Promise.all([
      pool.run(
        "profileMeasurement",
        inputs.filter((row) => "pKa" in row),
        "bulk",
      ),
      pool.run("profilePartition", inputs.filter(isPartition), "bulk"),
    ]);
    return chunk.map((row): AnyProfile | Rejection => {
      const result = (isPartition(row) ? ofPartitions : ofPKas).shift()!;
      return result instanceof Error ? { reason: "BAD_STRUCTURE", message: result.message } : result;
    });
  });
  const byRow = new Map(together.map((row, position) => [row, profiles[position]]));
  return rows.map((row) => byRow.get(row)!);
}

export async function withProfiles(pool: WorkerPool, rows: readonly UnprofiledRow[]): Promise<LibraryRow[]> {
  const profiles = await profileRows(pool, rows);
  return rows.map((row, position) => ({ ...row, profile: profiles[position] }) as LibraryRow);
}

export function toStoredProfile(profile: AnyProfile): StoredProfile {
  return {
    smiles: profile.parent.smiles,
    inchiKey: profile.parent.inchiKey,
    profileVersion: PROFILE_VERSION,
    profile: JSON.stringify(profile),
  };
}

/** Rows that another model profiled are profiled again, and stored so that this happens once. */
export async function currentRows(
  { predictor, store }: Services,
  library: Library,
  stored: readonly StoredMeasurement[],
): Promise<LibraryRow[]> {
  const stale = stored.filter(({ profileVersion }) => profileVersion !== PROFILE_VERSION);
  const profiles = await profileRows(predictor.pool, stale.map(measurementOf));
  const renewed = new Map(stale.map(({ id }, position) => [id, profiles[position]]));
  const writes = [...renewed].flatMap(([id, profile]) =>
    "reason" in profile ? [] : [{ id, ...toStoredProfile(profile) }],
  );
  if (writes.length > 0) {
    await store.libraries.renewProfiles(library, writes).catch((error: unknown) => {
      // A busy or full database should not fail a query over something that can be worked out again.
      if (!asStoreError(error)?.isPassing) throw error;
    });
  }
  return stored.map((row) => {
    const profile = renewed.get(row.id) ?? (JSON.parse(row.profile) as AnyProfile);
    return { ...measurementOf(row), profile } as LibraryRow;
  });
}

export async function allRows(services: Services, library: Library): Promise<LibraryRow[]> {
  const rows: LibraryRow[] = [];
  for (;;) {
    const filter = { afterId: rows.at(-1)?.id, limit: PAGE_SIZE };
    const page = await services.store.libraries.measurements(library, filter);
    rows.push(...(await currentRows(services, library, page)));
    if (page.length < PAGE_SIZE) return rows;
    await nextTurn();
  }
}

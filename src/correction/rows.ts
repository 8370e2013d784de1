/** A library's rows together with what the present model makes of them. */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Rejection } from "../measurements/identify.js";
import type { Measurement, StatedConditions } from "../measurements/measurement.js";
import { inChunks } from "../measurements/curate-in-workers.js";
import { PREDICTION_VERSION } from "../prediction/version.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { Services } from "../prediction/services.js";
import type { Profile } from "./tasks.js";
import type { WorkerPool } from "../workers/pool.js";
import { asStoreError } from "../store/index.js";
import type { Library } from "../store/libraries.js";
import type { StoredMeasurement, StoredProfile } from "../store/library-rows.js";

export interface LibraryRow extends StatedConditions {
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

export interface ProfiledRow extends LibraryRow {
  profile: Profile;
}

export const isProfiled = (row: LibraryRow): row is ProfiledRow => !("reason" in row.profile);

export function measurementOf(stored: StoredMeasurement): Omit<LibraryRow, "profile"> {
  const {
    id,
    record,
    name,
    structure,
    value: pKa,
    fromCharge,
    atomIndex,
    temperature,
    ionicStrength,
  } = stored;
  const kind = (stored.kind ?? undefined) as SiteKind | undefined;
  return { id, record, name, structure, pKa, fromCharge, atomIndex, kind, temperature, ionicStrength };
}

/** Raise it whenever a profile's shape, or the way that fragments are made, changes. */
const PROFILE_FORMAT = 4;
const PROFILE_VERSION = `${PREDICTION_VERSION}/${PROFILE_FORMAT}`;

/** Few enough that reading and parsing them does not hold up a server's other requests. */
const PAGE_SIZE = 2000;

export function profileRows(
  pool: WorkerPool,
  rows: readonly Measurement[],
): Promise<(Profile | Rejection)[]> {
  return inChunks(rows, async (chunk) => {
    const inputs = chunk.map((row) => ({ ...row, fields: undefined }));
    const results = await pool.run("profileMeasurement", inputs, "bulk");
    return results.map((result): Profile | Rejection =>
      result instanceof Error ? { reason: "BAD_STRUCTURE", message: result.message } : result,
    );
  });
}

export function toStoredProfile(profile: Profile): StoredProfile {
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
  return stored.map((row) => ({
    ...measurementOf(row),
    profile: renewed.get(row.id) ?? (JSON.parse(row.profile) as Profile),
  }));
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

import { LRUCache } from "lru-cache";
import { onBehalfOf, type Services } from "../prediction/services.js";
import { MAX_LIBRARY_SIZE, noSuchLibrary } from "../store/libraries.js";
import { assignRows } from "./assign.js";
import { Corrector } from "./corrector.js";
import { MeasuredSites } from "./measured-sites.js";
import { allRows, type LibraryRow, profileRows } from "./rows.js";
import { takingTurns } from "../taking-turns.js";

export type { Correction, Corrector, SiteCorrection } from "./corrector.js";

/** A tenant's library, or a public data set that stands in for one. */
export interface LibrarySource {
  readonly id: string;
  readonly revision: string;
  readonly size: number;
  rows(): Promise<LibraryRow[]>;
}

/** An idle index is dropped soon, so that a deleted library or an erased tenant does not linger in memory. */
const indexes = new LRUCache<string, { revision: string; sites: Promise<MeasuredSites> }>({
  maxSize: 2 * MAX_LIBRARY_SIZE,
  ttl: 30 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** The tenant's own library of this name, or else the pulled data set. */
export async function findSource(services: Services, tenantId: string, name: string): Promise<LibrarySource> {
  const { store, predictor } = services;
  const library = await store.libraries.find(tenantId, name);
  if (library) return { ...library, rows: () => allRows(services, library) };

  const dataset = (await store.datasets.list()).find((each) => each.name === name.toLowerCase());
  if (!dataset) throw noSuchLibrary(name);
  const rows = async (): Promise<LibraryRow[]> => {
    const measurements = await store.datasets.measurementsOf(dataset.name);
    const profiles = await profileRows(predictor.pool, measurements);
    return measurements.map((row, position) => {
      return { ...row, id: position + 1, record: position, atomIndex: null, profile: profiles[position] };
    });
  };
  return { id: dataset.name, revision: dataset.pulledAt.toISOString(), size: dataset.size, rows };
}

async function buildIndex(source: LibrarySource): Promise<MeasuredSites> {
  const byMolecule = new Map<string, LibraryRow[]>();
  for (const row of await source.rows()) {
    if ("reason" in row.profile) continue;
    const { inchiKey } = row.profile.parent;
    if (!byMolecule.get(inchiKey)?.push(row)) byMolecule.set(inchiKey, [row]);
  }
  const sites = new MeasuredSites();
  // In a fixed order, so that ties do not depend on the order in which rows were added.
  await takingTurns([...byMolecule.keys()].sort(), (inchiKey) => {
    for (const value of assignRows(byMolecule.get(inchiKey)!).values) sites.add(value);
  });
  return sites;
}

/** Reads the library only if it has changed since this process last did. Rejects if there is none. */
export async function openCorrector(services: Services, tenantId: string, name: string): Promise<Corrector> {
  // Later requests wait for the same index, so it is finished even if this one leaves.
  const source = await findSource(onBehalfOf({ tenantId }, services), tenantId, name);
  let index = indexes.get(source.id);
  if (index?.revision !== source.revision) {
    index = { revision: source.revision, sites: buildIndex(source) };
    indexes.set(source.id, index, { size: source.size + 100 });
    index.sites.catch(() => indexes.delete(source.id));
  }
  return new Corrector(services.predictor, await index.sites);
}

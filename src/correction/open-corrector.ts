import { LRUCache } from "lru-cache";
import { isPartition } from "../measurements/partition.js";
import { onBehalfOf, type Services } from "../prediction/services.js";
import { type Library, MAX_LIBRARY_SIZE, noSuchLibrary } from "../store/libraries.js";
import { assignMolecule, byParent } from "./assign.js";
import { Corrector } from "./corrector.js";
import { MeasuredSites } from "./measured-sites.js";
import { MeasuredPartitions } from "./partition/measured-partitions.js";
import { measuredPartition, partitionsByParent } from "./partition/values.js";
import { placeValues } from "./place.js";
import { allRows, isPKa, type LibraryRow, withProfiles } from "./rows.js";
import { Series } from "./series.js";
import { takingTurns } from "../taking-turns.js";

export type { Correction, Corrector, SiteCorrection } from "./corrector.js";

/** A tenant's library, or a public data set that stands in for one. */
export interface LibrarySource {
  readonly id: string;
  readonly name: string;
  readonly revision: string;
  readonly size: number;
  rows(): Promise<LibraryRow[]>;
}

interface LibraryIndex {
  readonly sites: MeasuredSites;
  readonly series: Series;
  readonly partitions: MeasuredPartitions;
}

/** An idle index is dropped soon, so that a deleted library or an erased tenant does not linger in memory. */
const indexes = new LRUCache<string, { revision: string; index: Promise<LibraryIndex> }>({
  maxSize: 2 * MAX_LIBRARY_SIZE,
  ttl: 30 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Later requests wait for the same index, so its rows are read to the end even if this request leaves. */
export function sourceOf(services: Services, library: Library): LibrarySource {
  const { tenantId } = library;
  return { ...library, rows: () => allRows(onBehalfOf({ tenantId }, services), library) };
}

/** The tenant's own library of this name, or else the pulled data set. */
export async function findSource(services: Services, tenantId: string, name: string): Promise<LibrarySource> {
  const { store, predictor } = onBehalfOf({ tenantId }, services);
  const library = await store.libraries.find(tenantId, name);
  if (library) return sourceOf(services, library);

  const dataset = (await store.datasets.list()).find((each) => each.name === name.toLowerCase());
  if (!dataset) throw noSuchLibrary(name);
  const rows = async (): Promise<LibraryRow[]> => {
    const measurements = await store.datasets.measurementsOf(dataset.name);
    const rows = measurements.map((row, position) => ({
      ...row,
      id: position + 1,
      record: position,
      atomIndex: null,
    }));
    return withProfiles(predictor.pool, rows);
  };
  return {
    id: dataset.name,
    name: dataset.name,
    revision: dataset.pulledAt.toISOString(),
    size: dataset.size,
    rows,
  };
}

async function buildIndex(source: LibrarySource): Promise<LibraryIndex> {
  const [sites, series] = [new MeasuredSites(), new Series()];
  const all = await source.rows();
  const molecules = await takingTurns(byParent(all.filter(isPKa)), (rows) => series.add(placeValues(rows)));
  await takingTurns(molecules, (placements) => {
    const { values, setAside } = assignMolecule(placements, series);
    for (const value of values) sites.add(value);
    for (const value of setAside) sites.addSetAside(value);
  });
  const partitions = new MeasuredPartitions();
  await takingTurns(partitionsByParent(all.filter(isPartition)), (rows) => {
    const measured = measuredPartition(rows);
    if (measured) partitions.add(measured);
  });
  return { sites, series, partitions };
}

/** Reads the library only if it has changed since this process last did. */
export function indexOf(source: LibrarySource): Promise<LibraryIndex> {
  const known = indexes.get(source.id);
  if (known?.revision === source.revision) return known.index;
  const index = buildIndex(source);
  indexes.set(source.id, { revision: source.revision, index }, { size: source.size + 100 });
  index.catch(() => indexes.delete(source.id));
  return index;
}

export async function correctorFor({ predictor }: Services, source: LibrarySource): Promise<Corrector> {
  const { id, name, revision } = source;
  return new Corrector(predictor, await indexOf(source), { name, version: `${id} ${revision}` });
}

/** Rejects if there is no such library. */
export async function openCorrector(services: Services, tenantId: string, name: string): Promise<Corrector> {
  return correctorFor(services, await findSource(services, tenantId, name));
}

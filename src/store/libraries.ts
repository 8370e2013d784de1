import { randomUUID } from "node:crypto";
import type { Database, Transaction } from "./database.js";
import { StoreError } from "./errors.js";
import {
  HeldMeasurements,
  inStatements,
  insertMeasurements,
  type StoredMeasurement,
  type StoredProfile,
  type UnplacedMeasurement,
} from "./library-rows.js";

export interface Library {
  id: string;
  tenantId: string;
  name: string;
  /** Changes whenever the library does. */
  revision: string;
  size: number;
  updatedAt: Date;
}

/** What a write needs to be true of its library's name. */
export enum Expectation {
  NEW = "NEW",
  EXISTING = "EXISTING",
}

/** Gives the rows to store. Those numbered on from `nextId` are new, and each other one replaces its namesake. */
export type WritePlan = (held: HeldMeasurements, nextId: number) => Promise<readonly StoredMeasurement[]>;

export interface MeasurementFilter {
  properties?: string[];
  afterId?: number;
  offset?: number;
  limit?: number;
}

/** A server holds a library in memory while it corrects with it: about 1 KB for each measurement. */
export const MAX_LIBRARY_SIZE = 200_000;

const MAX_NAME_LENGTH = 100;

function isLibraryName(name: string): boolean {
  return name.length <= MAX_NAME_LENGTH && name === name.trim() && /^[^\p{Cc}\p{Cs}]+$/u.test(name);
}

export function checkLibraryName(name: string): void {
  if (isLibraryName(name)) return;
  throw new StoreError(
    "BAD_USER_INPUT",
    `A library's name is 1 to ${MAX_NAME_LENGTH} printable characters, with no space at either end.`,
  );
}

export function noSuchLibrary(name: string): StoreError {
  const called = isLibraryName(name) ? `called ${JSON.stringify(name)}` : "of that name";
  return new StoreError("NOT_FOUND", `There is no library ${called}.`);
}

export function checkExpectation(name: string, exists: boolean, expect?: Expectation): void {
  if (expect === Expectation.EXISTING && !exists) throw noSuchLibrary(name);
  if (expect === Expectation.NEW && exists) throw nameTaken("ALREADY_EXISTS", name);
}

const nameTaken = (code: StoreError["code"], name: string) =>
  new StoreError(code, `There is already a library called ${JSON.stringify(name)}.`);

const changed = () => ({ revision: randomUUID(), updatedAt: new Date() });

/** Each tenant's own measurements. Every write is one transaction. */
export class Libraries {
  constructor(private readonly database: Database) {}

  list(tenantId: string): Promise<Library[]> {
    return this.database.prisma.library.findMany({ where: { tenantId }, orderBy: { name: "asc" } });
  }

  async find(tenantId: string, name: string): Promise<Library | null> {
    if (!isLibraryName(name)) return null;
    // Every correction asks this.
    const [library] = await this.database.read<Library>`
      SELECT "id", "tenantId", "name", "revision", "size", "updatedAt" FROM "Library"
      WHERE "tenantId" = ${tenantId} AND "name" = ${name}`;
    return library ? { ...library, updatedAt: new Date(library.updatedAt) } : null;
  }

  async get(tenantId: string, name: string): Promise<Library> {
    const library = await this.find(tenantId, name);
    if (!library) throw noSuchLibrary(name);
    return library;
  }

  /** Creates the library if it is new. `plan` runs while no other write can, so a retry sees its first try. */
  async write(tenantId: string, name: string, plan: WritePlan, expect?: Expectation): Promise<Library> {
    checkLibraryName(name);
    return this.database.prisma.$transaction(async (transaction) => {
      const takeIds = (increment: number) =>
        transaction.tenant.update({ where: { id: tenantId }, data: { lastMeasurementId: { increment } } });
      // These two lock their rows, in the order in which a tenant's erasure does.
      const { lastMeasurementId } = await takeIds(0);
      const newId = randomUUID();
      const library = await transaction.library.upsert({
        where: { tenantId_name: { tenantId, name } },
        create: { id: newId, tenantId, name, size: 0, ...changed() },
        update: { size: { increment: 0 } },
      });
      checkExpectation(name, library.id !== newId, expect);

      const rows = await plan(new HeldMeasurements(transaction, library.id), lastMeasurementId + 1);
      if (rows.length === 0) return library;
      const replaced = rows.map(({ id }) => id).filter((id) => id <= lastMeasurementId);
      const size = library.size + rows.length - replaced.length;
      if (size > MAX_LIBRARY_SIZE) {
        throw new StoreError(
          "BAD_USER_INPUT",
          `A library holds at most ${MAX_LIBRARY_SIZE} measurements, and this one would have ${size}.`,
        );
      }
      await takeIds(size - library.size);
      for (const some of inStatements(replaced)) {
        await transaction.libraryMeasurement.deleteMany({
          where: { libraryId: library.id, id: { in: some } },
        });
      }
      await insertMeasurements(this.database, transaction, library.id, rows);
      return transaction.library.update({ where: { id: library.id }, data: { size, ...changed() } });
    });
  }

  replace(tenantId: string, name: string, id: number, data: UnplacedMeasurement): Promise<Library> {
    return this.change(tenantId, name, async ({ libraryMeasurement }, library) => {
      const { count } = await libraryMeasurement.updateMany({ where: { libraryId: library.id, id }, data });
      if (count === 0) throw noSuchMeasurements(name, [id]);
      return library;
    });
  }

  async remove(tenantId: string, name: string, ids: readonly number[]): Promise<Library> {
    const distinct = [...new Set(ids)];
    const library = await this.change(tenantId, name, async (transaction, { id: libraryId }) => {
      for (const some of inStatements(distinct)) {
        const where = { libraryId, id: { in: some } };
        const found = await transaction.libraryMeasurement.findMany({ where, select: { id: true } });
        const known = new Set(found.map(({ id }) => id));
        const unknown = some.filter((id) => !known.has(id));
        if (unknown.length > 0) throw noSuchMeasurements(name, unknown);
        await transaction.libraryMeasurement.deleteMany({ where });
      }
      return transaction.library.update({
        where: { id: libraryId },
        data: { size: { decrement: distinct.length } },
      });
    });
    return library;
  }

  async rename(tenantId: string, name: string, newName: string): Promise<Library> {
    checkLibraryName(newName);
    try {
      return await this.change(tenantId, name, ({ library }, { id }) =>
        library.update({ where: { id }, data: { name: newName } }),
      );
    } catch (error) {
      if ((error as { code?: unknown }).code !== "P2002") throw error;
      throw nameTaken("BAD_USER_INPUT", newName);
    }
  }

  /** Gives the library as it was. */
  async delete(tenantId: string, name: string): Promise<Library> {
    const deleted = await this.change(tenantId, name, ({ library }, { id }) =>
      library.delete({ where: { id } }),
    );
    return deleted;
  }

  /** In the order in which they were added. */
  measurements(
    library: Library,
    { properties, afterId, offset, limit }: MeasurementFilter,
  ): Promise<StoredMeasurement[]> {
    return this.database.prisma.libraryMeasurement.findMany({
      where: { libraryId: library.id, id: { gt: afterId }, property: { in: properties } },
      omit: { libraryId: true },
      orderBy: { id: "asc" },
      skip: offset,
      take: limit,
    });
  }

  async measurement(library: Library, id: number): Promise<StoredMeasurement> {
    const [row] = await this.measurements(library, { afterId: id - 1, limit: 1 });
    if (row?.id !== id) throw noSuchMeasurements(library.name, [id]);
    return row;
  }

  /** Every measurement of these molecules. */
  async measurementsOf(library: Library, inchiKeys: readonly string[]): Promise<StoredMeasurement[]> {
    const pages: StoredMeasurement[][] = [];
    for (const some of inStatements([...new Set(inchiKeys)])) {
      const where = { libraryId: library.id, inchiKey: { in: some } };
      pages.push(
        await this.database.prisma.libraryMeasurement.findMany({ where, omit: { libraryId: true } }),
      );
    }
    return pages.flat().sort((first, second) => first.id - second.id);
  }

  /** Keeps a newer model's profiles, unless the library has been edited since it was read. */
  async renewProfiles(library: Library, rows: readonly (StoredProfile & { id: number })[]): Promise<void> {
    const { id, revision } = library;
    const cells = rows.map((row) => [row.id, row.inchiKey, row.profileVersion, row.profile, row.smiles]);
    await this.database.prisma.$transaction(async (transaction) => {
      const locked = await transaction.library.updateMany({ where: { id, revision }, data: { revision } });
      if (locked.count === 0) return;
      await transaction.$executeRaw`
        WITH renewed AS MATERIALIZED (
          SELECT CAST(value->>0 AS INTEGER) AS "id", value->>1 AS "inchiKey", value->>2 AS "profileVersion",
            value->>3 AS "profile", value->>4 AS "smiles"
          FROM ${this.database.jsonRows(cells)})
        UPDATE "LibraryMeasurement"
        SET "inchiKey" = renewed."inchiKey", "profileVersion" = renewed."profileVersion",
          "profile" = renewed."profile", "smiles" = renewed."smiles"
        FROM renewed WHERE "libraryId" = ${id} AND "LibraryMeasurement"."id" = renewed."id"`;
    });
  }

  /** Runs `work` in a transaction that holds the library's row and gives it a new revision. */
  private async change(
    tenantId: string,
    name: string,
    work: (transaction: Transaction, library: Library) => Promise<Library>,
  ): Promise<Library> {
    if (!isLibraryName(name)) throw noSuchLibrary(name);
    return this.database.prisma.$transaction(async (transaction) => {
      const [library] = await transaction.library.updateManyAndReturn({
        where: { tenantId, name },
        data: changed(),
      });
      if (!library) throw noSuchLibrary(name);
      return work(transaction, library);
    });
  }
}

function noSuchMeasurements(name: string, ids: readonly number[]): StoreError {
  const listed = `${ids.slice(0, 10).join(", ")}${ids.length > 10 ? ", …" : ""}`;
  return new StoreError(
    "NOT_FOUND",
    `The library ${JSON.stringify(name)} has no measurement with id ${listed}. Nothing was changed.`,
  );
}

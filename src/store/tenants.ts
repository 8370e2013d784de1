import { randomBytes } from "node:crypto";
import type { Database } from "./database.js";
import { StoreError } from "./errors.js";
import type { Jobs } from "./jobs.js";
import type { PredictionCache } from "./prediction-cache.js";
import { BUILT_IN_TENANTS } from "./tenant-ids.js";

export interface Tenant {
  id: string;
  name: string;
  createdAt: Date;
}

export class Tenants {
  constructor(
    private readonly database: Database,
    private readonly cache: PredictionCache,
    private readonly jobs: Jobs,
  ) {}

  /** The id of the tenant with this name, which is created if it is new. */
  async ensure(name: string): Promise<string> {
    if (!/^[a-z0-9][a-z0-9._-]{0,63}$/.test(name)) {
      throw new StoreError(
        "BAD_USER_INPUT",
        "A tenant's name is up to 64 lower-case letters, digits, dots, dashes and underscores, " +
          "and starts with a letter or digit.",
      );
    }
    const known = await this.database.read<{ id: string }>`SELECT "id" FROM "Tenant" WHERE "name" = ${name}`;
    if (known.length > 0) return known[0].id;
    const { tenant } = this.database.prisma;
    const id = BUILT_IN_TENANTS.includes(name) ? name : randomBytes(6).toString("hex");
    // A non-empty update makes this one statement, which two processes can run at once.
    return (await tenant.upsert({ where: { name }, create: { id, name }, update: { name } })).id;
  }

  /** The id of an existing tenant. */
  async idOf(name: string): Promise<string> {
    const tenant = await this.database.prisma.tenant.findUnique({ where: { name } });
    if (!tenant) throw new StoreError("NOT_FOUND", `There is no tenant called "${name}".`);
    return tenant.id;
  }

  list(): Promise<Tenant[]> {
    return this.database.prisma.tenant.findMany({ orderBy: { name: "asc" } });
  }

  /** Deletes the tenant and all that it owns. An erasure that was interrupted can be run again. */
  async erase(name: string): Promise<void> {
    const { prisma } = this.database;
    const id = await this.idOf(name);
    // The cascade would delete them all, but new writes should stop first, and what is large goes in
    // batches so that other tenants' writes do not wait for all of it.
    await prisma.apiKey.deleteMany({ where: { tenantId: id } });
    await this.jobs.removeAllOf(id);
    await this.cache.prune({ tenantId: id });
    await prisma.$transaction(async ({ tenant }) => {
      await tenant.deleteMany({ where: { id } });
      if (BUILT_IN_TENANTS.includes(id)) await tenant.create({ data: { id, name } });
    });
  }
}

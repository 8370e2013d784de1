import { createHash, randomBytes } from "node:crypto";
import type { Database } from "./database.js";
import { StoreError } from "./errors.js";
import { PUBLIC_TENANT } from "./tenant-ids.js";

export interface ApiKeySummary {
  id: string;
  tenant: string;
  label: string;
  createdAt: Date;
  revokedAt: Date | null;
}

export interface KeyHolder {
  keyId: string;
  tenantId: string;
}

/** A key has 192 random bits, so a fast hash guards it as well as a slow one would. */
export function hashKey(key: string): string {
  return createHash("sha256").update(key).digest("hex");
}

const KEY_MADE = "key made";

export class ApiKeys {
  constructor(private readonly database: Database) {}

  /** The key is returned this once; only its hash is stored. */
  async create(tenantId: string, label = ""): Promise<{ id: string; key: string }> {
    if (tenantId === PUBLIC_TENANT) {
      throw new StoreError(
        "BAD_USER_INPUT",
        `The tenant "${PUBLIC_TENANT}" cannot have keys: everyone would see what they sent.`,
      );
    }
    const id = randomBytes(6).toString("hex");
    const key = `protomer_${id}_${randomBytes(24).toString("hex")}`;
    const { prisma } = this.database;
    await prisma.$transaction([
      prisma.apiKey.create({ data: { id, hash: hashKey(key), label, tenantId } }),
      prisma.$executeRaw`INSERT INTO "Flag" ("name") VALUES (${KEY_MADE}) ON CONFLICT DO NOTHING`,
    ]);
    return { id, key };
  }

  /** Who holds this key, unless it is unknown or revoked. */
  async holderOf(key: string): Promise<KeyHolder | undefined> {
    const holders = await this.database.read<KeyHolder>`
      SELECT "id" AS "keyId", "tenantId" FROM "ApiKey" WHERE "hash" = ${hashKey(key)} AND "revokedAt" IS NULL`;
    return holders.at(0);
  }

  async list(): Promise<ApiKeySummary[]> {
    const rows = await this.database.prisma.apiKey.findMany({
      select: { id: true, label: true, createdAt: true, revokedAt: true, tenant: { select: { name: true } } },
      orderBy: { createdAt: "asc" },
    });
    return rows.map((row) => ({ ...row, tenant: row.tenant.name }));
  }

  /** Stays true after every key has been revoked, or erased with its tenant. */
  async anyEverMade(): Promise<boolean> {
    return (await this.database.read`SELECT "name" FROM "Flag" WHERE "name" = ${KEY_MADE}`).length > 0;
  }

  async anyActive(): Promise<boolean> {
    return (await this.database.prisma.apiKey.count({ where: { revokedAt: null } })) > 0;
  }

  async revoke(id: string): Promise<void> {
    await this.database.prisma.$transaction(async ({ apiKey }) => {
      // The message leaves the id out, in case the whole key was given in its place.
      if ((await apiKey.count({ where: { id } })) === 0) {
        throw new StoreError("NOT_FOUND", "No key has this id. `protomer keys list` shows the ids.");
      }
      await apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    });
  }
}

import type { Prisma, PrismaClient } from "./generated/sqlite/client.js";

/** Both clients are generated from one model, so the type of one stands for both. */
export type Client = PrismaClient;
export type Transaction = Prisma.TransactionClient;
export type Sql = Prisma.Sql;

/** Prisma's own limits (2 s to begin, 5 s to finish) would fail a large import on a busy machine. */
export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 600_000 };

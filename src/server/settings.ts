import { BlockList, isIP } from "node:net";
import { z } from "zod";
import { defaultDatabaseUrl, locateDatabase } from "../store/location.js";

function wholeNumber(least: number, most: number) {
  const error = `a whole number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^\d+$/, error)
    .transform(Number)
    .pipe(z.number(error).min(least, error).max(most, error));
}

const origins = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .refine(
    (list) => list.every((text) => /^https?:\/\/[^/*@?#]+\/?$/i.test(text) && URL.canParse(text)),
    "a list of origins such as https://app.example.org,http://localhost:5173, with no paths or wildcards",
  )
  .transform((list) => list.map((text) => new URL(text).origin));

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

const variables = z.object({
  PORT: wholeNumber(0, 65_535).default(4000),
  // Not HOST, which conda and some shells set for their own ends.
  PROTOMER_HOST: z
    .string()
    .refine((host) => host === "localhost" || isIP(host) !== 0, "an IP address, or localhost")
    .default("127.0.0.1"),
  PROTOMER_REQUIRE_KEYS: z.stringbool("true or false").optional(),
  PROTOMER_ALLOWED_ORIGINS: origins.default([]),
  PROTOMER_REQUESTS_PER_MINUTE: wholeNumber(1, 1e9).default(6000),
  // Room for 1,000 molblocks with hydrogens.
  PROTOMER_MAX_BODY_BYTES: wholeNumber(1024, 2 ** 28).default(10 * 2 ** 20),
  PROTOMER_MAX_COST: wholeNumber(1, 1e9).default(1_000_000),
  PROTOMER_WORKERS: wholeNumber(1, 256).optional(),
  PROTOMER_RUN_JOBS: z.stringbool("true or false").default(true),
  PROTOMER_LOG_LEVEL: z.enum(LOG_LEVELS, `one of ${LOG_LEVELS.join(", ")}`).default("info"),
});

export type Settings = ReturnType<typeof readSettings>;

/** Throws one error that names every variable that is wrong. An empty variable counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv) {
  const parsed = variables.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, text]) => text)),
  );
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => {
      const name = String(path[0]);
      return `${name} must be ${message}, but is ${JSON.stringify(environment[name])}.`;
    });
    throw new Error(faults.join("\n"));
  }
  const values = parsed.data;
  const isExposed = !isLoopback(values.PROTOMER_HOST);
  if (isExposed && values.PROTOMER_REQUIRE_KEYS === false) {
    throw new Error(
      `PROTOMER_REQUIRE_KEYS cannot be false on ${values.PROTOMER_HOST}, which is not loopback.`,
    );
  }
  const databaseUrl = defaultDatabaseUrl(environment);
  const { provider } = locateDatabase(databaseUrl);
  if (provider === "sqlite" && !values.PROTOMER_RUN_JOBS) {
    throw new Error("PROTOMER_RUN_JOBS cannot be false on SQLite, where only the server can run jobs.");
  }
  return {
    databaseUrl,
    provider,
    host: values.PROTOMER_HOST,
    port: values.PORT,
    requireKeys: values.PROTOMER_REQUIRE_KEYS ?? (isExposed || ("once made" as const)),
    allowedOrigins: values.PROTOMER_ALLOWED_ORIGINS,
    requestsPerMinute: values.PROTOMER_REQUESTS_PER_MINUTE,
    maxBodyBytes: values.PROTOMER_MAX_BODY_BYTES,
    maxCost: values.PROTOMER_MAX_COST,
    workers: values.PROTOMER_WORKERS,
    runsJobs: values.PROTOMER_RUN_JOBS,
    logLevel: values.PROTOMER_LOG_LEVEL,
  };
}

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  // BlockList takes several microseconds, and every keyless request asks.
  if (host === "127.0.0.1" || host === "localhost") return true;
  return isIP(host) !== 0 && loopback.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");
}

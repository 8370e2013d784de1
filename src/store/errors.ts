const MESSAGES = {
  DATABASE_UNAVAILABLE: "The database cannot be reached. Try again shortly.",
  DATABASE_BUSY: "The database is busy with another write. Try again shortly.",
  STORAGE_FULL: "The database could not write: its disk is full or failing. Try again when there is room.",
  DATABASE_DAMAGED: "The database is damaged, and its operator must restore it.",
};

type PassingFault = keyof typeof MESSAGES;
export type StoreErrorCode =
  PassingFault | "DATABASE_UNUSABLE" | "NOT_FOUND" | "ALREADY_EXISTS" | "BAD_USER_INPUT" | "QUOTA_EXCEEDED";

/** A failure whose message is safe to show and to log: it quotes no structure, key or password. */
export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    readonly code: StoreErrorCode,
    message: string,
    /** For the log and the command line, which may be told of paths. */
    readonly forOperator = message,
  ) {
    super(message);
  }

  /** Whether the same call may succeed later. */
  get isPassing(): boolean {
    return this.code in MESSAGES;
  }
}

interface DriverFailure {
  kind?: string;
  /** An SQLSTATE from PostgreSQL, or SQLite's extended result code. */
  originalCode?: string;
  originalMessage?: string;
}

interface ThrownByPrisma {
  code?: unknown;
  message?: string;
  cause?: DriverFailure;
  meta?: { driverAdapterError?: { cause?: DriverFailure } };
}

/** Recognises an outage, a lock, a full disk or damage in whatever Prisma or a driver threw. */
export function asStoreError(error: unknown): StoreError | undefined {
  if (error instanceof StoreError) return error;
  const fault = passingFault(error ?? {});
  const remedy = fault === "DATABASE_DAMAGED" ? driverMessage(error).replace(/^\w+: /, "") : undefined;
  return fault && new StoreError(fault, MESSAGES[fault], remedy);
}

/** What the database itself said, without the query that Prisma quotes around it. */
export function driverMessage(error: unknown): string {
  const thrown: ThrownByPrisma = error ?? {};
  const failure = driverFailure(thrown);
  return failure?.originalMessage ?? failure?.kind ?? thrown.message?.trim().split("\n").at(-1) ?? "";
}

function driverFailure(error: ThrownByPrisma): DriverFailure | undefined {
  return error.meta?.driverAdapterError?.cause ?? error.cause;
}

function passingFault(error: ThrownByPrisma): PassingFault | undefined {
  const { kind = "", originalCode = "", originalMessage = error.message ?? "" } = driverFailure(error) ?? {};
  // SQLite's code starts the message that Prisma passes on, and is the `code` of the driver's own errors.
  const said = `${String(error.code)} ${originalMessage}`;
  // A write past a quota or a file size limit is an I/O error to SQLite and to PostgreSQL (58030).
  if (/^(\S+ )?SQLITE_(FULL|IOERR)/.test(said) || /^(53100|58030)$/.test(originalCode)) {
    return "STORAGE_FULL";
  }
  if (/^(\S+ )?SQLITE_(CORRUPT|NOTADB)/.test(said)) return "DATABASE_DAMAGED";
  if (/^(\S+ )?SQLITE_BUSY/.test(said) || kind === "TransactionWriteConflict") {
    return "DATABASE_BUSY";
  }
  const isUnreachable =
    /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/.test(kind) ||
    // Class 08 is a broken connection; 57P01 to 57P03 are a server that is stopping or starting.
    /^(08...|57P0[123])$/.test(originalCode) ||
    // The pg driver gives these no code.
    /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/.test(
      originalMessage,
    );
  return isUnreachable ? "DATABASE_UNAVAILABLE" : undefined;
}

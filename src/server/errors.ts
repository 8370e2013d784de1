import { randomUUID } from "node:crypto";
import { GraphQLError } from "graphql";
import type { Logger } from "pino";
import { asStoreError } from "../store/index.js";
import { Refusal } from "./refusal.js";

const STORE_RETRY_SECONDS = 5;

/**
 * What the caller may be told of an error. One that was thrown for the caller, as a GraphQLError with a
 * code, passes as it is. Anything else is logged, and masked unless it is a known fault of the database.
 */
export function publicError(error: unknown, logger: Logger): GraphQLError {
  if (error instanceof GraphQLError && hasPublicCode(error)) return error;
  const storeError = asStoreError(error);
  if (storeError?.isPassing) {
    logger.error({ code: storeError.code }, storeError.forOperator);
    return new Refusal(503, storeError.code, storeError.message, { retryAfterSeconds: STORE_RETRY_SECONDS });
  }
  if (storeError)
    return new Refusal(storeError.code === "NOT_FOUND" ? 404 : 400, storeError.code, storeError.message);
  const errorId = randomUUID();
  logger.error({ errorId, err: error }, "internal error");
  const message = `Internal error. The server's log has it as ${errorId}.`;
  return new Refusal(500, "INTERNAL_SERVER_ERROR", message, { errorId });
}

/** The same for the errors of a result. One cause that fails a thousand fields is logged once. */
export function publicFieldErrors(errors: readonly GraphQLError[], logger: Logger): GraphQLError[] {
  const byCause = new Map<unknown, GraphQLError>();
  return errors.map((error) => {
    const cause = error.originalError ?? error;
    const shown = byCause.get(cause) ?? publicError(cause, logger);
    byCause.set(cause, shown);
    if (shown === cause) return error;
    const masked = new GraphQLError(shown.message, { path: error.path, originalError: shown });
    return Object.assign(masked, { locations: error.locations });
  });
}

function hasPublicCode({ extensions }: GraphQLError): boolean {
  // graphql-jit's errors may have no extensions at all.
  return typeof extensions?.code === "string";
}

import { GraphQLError } from "graphql";
import { isMoleculeError, RequestError } from "../errors.js";

/** Gives the errors that were written for the caller a code, which lets them past the server's mask. */
export function withCode(error: unknown): unknown {
  if (error instanceof RequestError) {
    return new GraphQLError(error.message, { extensions: { code: error.code, ...error.details } });
  }
  if (isMoleculeError(error)) {
    return new GraphQLError(error.message, { extensions: { code: error.code } });
  }
  return error;
}

export function rethrow(error: unknown): never {
  throw withCode(error);
}

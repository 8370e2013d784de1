import { InputError } from "./chem/input-error.js";

/** A refusal of what was asked rather than of a structure. Its message is written for the caller. */
export class RequestError extends Error {
  override readonly name = "RequestError";

  constructor(
    readonly code: "BAD_USER_INPUT" | "LIMIT_EXCEEDED" | "OVERLOADED" | "ABANDONED",
    message: string,
    readonly details: { readonly limit?: number; readonly retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }
}

/** A worker hung, died or threw on one molecule. */
export class CalculationError extends Error {
  override readonly name = "CalculationError";

  constructor(
    readonly code: "TIMEOUT" | "PREDICTION_FAILED",
    message: string,
  ) {
    super(message);
  }
}

/** Stands in for one molecule's result, and leaves the rest of its batch alone. */
export type MoleculeError = InputError | CalculationError;

export function isMoleculeError(error: unknown): error is MoleculeError {
  return error instanceof InputError || error instanceof CalculationError;
}

/** Applies `work` to the items that are not errors, and leaves each error in its place. */
export async function unlessFailed<Item, Output>(
  items: readonly Item[],
  work: (items: Exclude<Item, Error>[]) => Promise<Output[]>,
): Promise<(Output | Extract<Item, Error>)[]> {
  const hasFailed = (item: Item): item is Extract<Item, Error> => item instanceof Error;
  const outputs = await work(items.filter((item): item is Exclude<Item, Error> => !hasFailed(item)));
  let next = 0;
  return items.map((item) => (hasFailed(item) ? item : outputs[next++]));
}

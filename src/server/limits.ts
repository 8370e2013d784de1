import { maxAliasesRule } from "@escape.tech/graphql-armor-max-aliases";
import { maxDepthRule } from "@escape.tech/graphql-armor-max-depth";
import { Lexer, Source, TokenKind, type ValidationContext, type ValidationRule } from "graphql";
import { Refusal } from "./refusal.js";

/** Limits on the shape of a request. Its size in bytes, its cost and its rate are settings. */
export const LIMITS = {
  /** Room for 1,000 measurements written into the query. Variables do not count. */
  tokens: { most: 15_000, code: "TOO_MANY_TOKENS", counted: "tokens; send long lists as variables" },
  /** Each hop through the microstate network takes two levels. */
  depth: { most: 12, code: "QUERY_TOO_DEEP", counted: "levels of fields" },
  aliases: { most: 200, code: "TOO_MANY_ALIASES", counted: "aliases; the plural fields take a list" },
  /** Bounds the work of costing and compiling. Introspection takes about 250. */
  selections: { most: 3000, code: "TOO_MANY_FIELDS", counted: "fields, with its fragments written out" },
  molecules: { most: 1000, code: "TOO_MANY_MOLECULES", counted: "molecules; split the list" },
  operations: { most: 100, code: "TOO_MANY_OPERATIONS", counted: "operations in its batch" },
};

export function overLimit(name: keyof typeof LIMITS, actual?: number): Refusal {
  const { most, code, counted } = LIMITS[name];
  const found = actual === undefined ? "" : ` This one has ${actual}.`;
  return new Refusal(400, code, `A request may have at most ${most} ${counted}.${found}`, {
    limit: most,
    actual,
  });
}

function reporting(name: keyof typeof LIMITS) {
  return {
    n: LIMITS[name].most,
    propagateOnRejection: false,
    onReject: [(context: ValidationContext | null) => context?.reportError(overLimit(name))],
  };
}

export const LIMIT_RULES: ValidationRule[] = [
  maxDepthRule({ ...reporting("depth"), flattenFragments: true }),
  maxAliasesRule({ ...reporting("aliases"), allowList: [] }),
];

/** The limits on a batch that must hold before its operations are parsed. The rest are kept by its `Tally`. */
export function checkBatch(operations: readonly unknown[]): void {
  if (operations.length > LIMITS.operations.most) throw overLimit("operations", operations.length);
  let tokens = 0;
  for (const operation of operations) {
    const { query } = Object(operation) as { query?: unknown };
    if (typeof query !== "string") continue;
    const lexer = new Lexer(new Source(query));
    try {
      while (tokens <= LIMITS.tokens.most && lexer.advance().kind !== TokenKind.EOF) tokens++;
    } catch {
      // The parser will tell this operation of its fault.
    }
  }
  if (tokens > LIMITS.tokens.most) throw overLimit("tokens");
}

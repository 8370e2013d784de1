import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { InMemoryLRUCache } from "@apollo/utils.keyvaluecache";
import { GraphQLError, type DocumentNode, type GraphQLFormattedError, type GraphQLSchema } from "graphql";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { Executor, type RequestContext } from "./executor.js";
import { LIMIT_RULES, LIMITS, overLimit } from "./limits.js";
import type { Metrics } from "./metrics.js";
import { Refusal } from "./refusal.js";
import { watchFields } from "./running-fields.js";

/** A parsed and compiled query takes some hundred times the memory of its text. */
const KEPT_QUERIES = { max: 500, maxSize: 250_000, maxEntrySize: 20_000 };
const PERSISTED_QUERIES = { max: 5000, maxSize: 5_000_000, maxEntrySize: 100_000 };

export function createApollo(
  schema: GraphQLSchema,
  maxCost: number,
  logger: Logger,
  metrics: Metrics,
): ApolloServer<RequestContext> {
  watchFields(schema);
  const executor = new Executor(maxCost, logger, metrics);
  return new ApolloServer<RequestContext>({
    // A gateway is Apollo's way to take another executor.
    gateway: {
      onSchemaLoadOrUpdate(listener) {
        listener({ apiSchema: schema, coreSupergraphSdl: "" });
        return () => {};
      },
      load: () =>
        Promise.resolve({
          executor: async ({ document, operation, request: { operationName, variables }, context }) => {
            if (!operation) return { errors: [noSuchOperation] };
            if (!schema.getRootType(operation.operation)) {
              return {
                errors: [new Refusal(400, "BAD_REQUEST", `This API has no ${operation.operation}s.`)],
              };
            }
            return executor.run(
              { schema, document, operationName: operationName ?? undefined, variables },
              context as RequestContext,
            );
          },
        }),
      stop: () => Promise.resolve(),
    },
    allowBatchedHttpRequests: true,
    stringifyResult: (result) => JSON.stringify(result),
    parseOptions: { maxTokens: LIMITS.tokens.most },
    validationRules: LIMIT_RULES,
    documentStore: new InMemoryLRUCache<DocumentNode>({
      ...KEPT_QUERIES,
      sizeCalculation: (document) => document.loc?.end || 1,
    }),
    persistedQueries: { cache: new InMemoryLRUCache(PERSISTED_QUERIES) },
    formatError(formatted, error) {
      const shown = withOwnCode(formatted, error);
      metrics.errors.inc({ code: String(shown.extensions?.code) });
      return shown;
    },
    // Otherwise these three follow NODE_ENV.
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Apollo's messages may quote the request.
    logger: {
      debug() {},
      info() {},
      warn() {},
      error: () => logger.error("internal error in Apollo Server"),
    },
    plugins: [
      persistedQueriesPerTenant(),
      statusOfFailedRequests(),
      ApolloServerPluginCacheControlDisabled(),
      // Nothing is loaded from or sent to another host, whatever APOLLO_KEY says.
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
    ],
  });
}

const noSuchOperation = new GraphQLError("operationName must name one of the operations in the query.");

/** Apollo gives one code to all that fails in parsing, and one to all that fails in validation. */
function withOwnCode(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const { originalError } = error as GraphQLError;
  const code = formatted.extensions?.code;
  if (code === "GRAPHQL_VALIDATION_FAILED" && originalError instanceof Refusal) return originalError.toJSON();
  if (code === "GRAPHQL_PARSE_FAILED") {
    if (formatted.message.endsWith("tokens. Parsing aborted.")) return overLimit("tokens").toJSON();
    if (formatted.message.includes("Maximum call stack")) return overLimit("depth").toJSON();
  }
  // A persisted query with a wrong hash or version has a status of 400, but no code.
  const isCodeless = error instanceof GraphQLError && error.extensions.http && !error.extensions.code;
  return isCodeless ? { ...formatted, extensions: { code: "BAD_REQUEST" } } : formatted;
}

/** A query may hold a structure, so its hash must not tell one tenant that another has sent it. */
function persistedQueriesPerTenant(): ApolloServerPlugin<RequestContext> {
  const registered = new LRUCache<string, true>({ max: PERSISTED_QUERIES.max });
  return {
    requestDidStart({ request, contextValue: { tenantId } }) {
      const persisted = request.extensions?.persistedQuery as
        { version?: unknown; sha256Hash?: unknown } | undefined;
      if (!persisted) return Promise.resolve();
      const { version, sha256Hash } = persisted;
      const entry = typeof sha256Hash === "string" ? `${tenantId} ${sha256Hash}` : "";
      if (request.query === undefined && !registered.get(entry)) {
        request.extensions = { persistedQuery: { version, sha256Hash: "unknown" } };
      }
      return Promise.resolve({
        didResolveOperation: () => Promise.resolve(void registered.set(entry, true)),
      });
    },
  };
}

/**
 * A request that has no data only because of an outage or of load is a 503, with a time to retry. A batch is
 * always a 200, as a client would otherwise fail all of its operations for the sake of one.
 */
function statusOfFailedRequests(): ApolloServerPlugin<RequestContext> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        willSendResponse({ response: { body, http }, requestIsBatched }) {
          if (requestIsBatched) http.status = 200;
          else if (body.kind === "single" && !body.singleResult.data) {
            const seconds = body.singleResult.errors?.[0]?.extensions?.retryAfterSeconds;
            if (typeof seconds === "number") {
              http.status = 503;
              http.headers.set("retry-after", String(seconds));
            }
          }
          return Promise.resolve();
        },
      }),
  };
}

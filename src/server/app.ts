import { fastifyApolloHandler } from "@as-integrations/fastify";
import cors from "@fastify/cors";
import {
  fastify,
  LogController,
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type FastifyRequest,
} from "fastify";
import type { GraphQLSchema } from "graphql";
import type { Logger } from "pino";
import { LOCAL_TENANT, type Store } from "../store/index.js";
import type { Requester } from "../workers/pool.js";
import { Answer } from "./answer.js";
import { createApollo } from "./apollo.js";
import { checkSender } from "./browser-guard.js";
import { Tally } from "./cost.js";
import { publicError } from "./errors.js";
import { Gatekeeper, type Caller } from "./gatekeeper.js";
import { checkBatch } from "./limits.js";
import { Metrics, type WorkerStats } from "./metrics.js";
import { Refusal } from "./refusal.js";
import type { Settings } from "./settings.js";
import { addWorkbench } from "./workbench.js";

declare module "fastify" {
  interface FastifyRequest {
    /** Set on the routes that have `app.authenticate` as their `onRequest` hook. */
    caller: Caller;
    /** Set once a request has reached GraphQL. */
    answer?: Answer;
  }
  interface FastifyInstance {
    /** An `onRequest` hook, so that a stranger is refused before the body is read. */
    authenticate: (request: FastifyRequest) => Promise<void>;
  }
}

export interface AppParts {
  settings: Settings;
  store: Store;
  logger: Logger;
  schema: GraphQLSchema;
  createContext: (client: Requester) => object;
  workerStats: () => WorkerStats;
}

/** For receiving a request: a job's file may take long, but no client can hold a connection for ever. */
const REQUEST_TIMEOUT_MS = 30 * 60_000;

/** The HTTP interface, not yet listening. */
export async function createApp({
  settings,
  store,
  logger,
  schema,
  createContext,
  workerStats,
}: AppParts): Promise<FastifyInstance> {
  const metrics = new Metrics(workerStats);
  const loggerInstance: FastifyBaseLogger = logger;
  const app = fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    // Saves making a logger for each request.
    childLoggerFactory: (parent) => parent,
    bodyLimit: settings.maxBodyBytes,
    requestTimeout: REQUEST_TIMEOUT_MS,
  });
  // A form on another site can send text/plain without the browser asking first.
  app.removeContentTypeParser("text/plain");
  const gatekeeper = new Gatekeeper(store.keys, settings);
  await guardAccess(app, settings, gatekeeper);
  answerErrors(app, settings, logger, metrics);
  recordRequests(app, logger, metrics);
  addOperatorRoutes(app, store, metrics);
  await addWorkbench(app);

  const apollo = createApollo(schema, settings.maxCost, logger, metrics);
  await apollo.start();
  app.addHook("onClose", () => apollo.stop());
  app.decorateRequest("answer");
  app.route({
    method: ["GET", "POST"],
    url: "/graphql",
    onRequest: app.authenticate,
    async preHandler({ body, caller }) {
      if (!Array.isArray(body)) return;
      checkBatch(body);
      if (body.length > 1) await gatekeeper.count(caller, body.length - 1);
    },
    onSend: ({ answer }, _reply, body, done) =>
      done(null, answer && typeof body === "string" ? answer.body(body) : body),
    handler: fastifyApolloHandler(apollo, {
      context: (request, reply) => {
        reply.header("cache-control", "no-store");
        // Also true once the answer is sent, which a refusal may be while its molecules still wait.
        const client = { tenantId: request.caller.tenantId, hasLeft: () => reply.raw.destroyed };
        const kept = { tally: new Tally(), answer: (request.answer = new Answer()) };
        return Promise.resolve(Object.assign(createContext(client), client, kept));
      },
    }),
  });
  return app;
}

async function guardAccess(app: FastifyInstance, settings: Settings, gatekeeper: Gatekeeper): Promise<void> {
  app.addHook("onRequest", (request, reply) => {
    reply.header("x-content-type-options", "nosniff");
    return checkSender(request.headers, settings, gatekeeper);
  });
  if (settings.allowedOrigins.length > 0) {
    await app.register(cors, {
      origin: settings.allowedOrigins,
      exposedHeaders: ["retry-after"],
      maxAge: 600,
    });
  }
  app.decorateRequest("caller");
  app.decorate("authenticate", async (request: FastifyRequest) => {
    request.caller = await gatekeeper.admit(request.headers);
  });
}

/** Whatever fails before GraphQL is reached has the shape of a GraphQL error too. */
function answerErrors(
  app: FastifyInstance,
  { maxBodyBytes }: Settings,
  logger: Logger,
  metrics: Metrics,
): void {
  app.setNotFoundHandler(() => {
    throw new Refusal(404, "NOT_FOUND", "There is nothing here. The API takes GET and POST at /graphql.");
  });
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const shown =
      asBadRequest(error, request.routeOptions.bodyLimit ?? maxBodyBytes) ?? publicError(error, logger);
    const { code, retryAfterSeconds } = shown.extensions;
    const status = shown instanceof Refusal ? shown.status : retryAfterSeconds ? 503 : 400;
    metrics.errors.inc({ code: String(code) });
    if (retryAfterSeconds) reply.header("retry-after", retryAfterSeconds);
    if (status === 401) reply.header("www-authenticate", "Bearer");
    return reply
      .status(status)
      .type("application/json")
      .send({ errors: [shown.toJSON()] });
  });
}

function asBadRequest({ statusCode = 500, message }: FastifyError, limit: number): Refusal | undefined {
  if (statusCode === 413) {
    return new Refusal(413, "BODY_TOO_LARGE", `A request's body may have at most ${limit} bytes.`, { limit });
  }
  if (statusCode === 415)
    return new Refusal(415, "BAD_REQUEST", "Send the body with Content-Type: application/json.");
  return statusCode < 500 ? new Refusal(statusCode, "BAD_REQUEST", message) : undefined;
}

function recordRequests(app: FastifyInstance, logger: Logger, metrics: Metrics): void {
  app.addHook("onResponse", (request, { statusCode: status, elapsedTime }, done) => {
    // The route's pattern, never the URL, which may hold a query.
    const route = request.routeOptions.url ?? "other";
    metrics.requestSeconds.observe({ route, status }, elapsedTime / 1000);
    const keyId = (request.caller as Caller | undefined)?.keyId;
    // Health probes and the keyless user's own requests would drown the rest.
    const level = keyId || status >= 400 ? "info" : "debug";
    logger[level]({ method: request.method, route, status, ms: Math.round(elapsedTime), keyId }, "request");
    done();
  });
}

function addOperatorRoutes(app: FastifyInstance, store: Store, metrics: Metrics): void {
  app.get("/livez", () => ({ status: "alive" }));
  for (const url of ["/healthz", "/readyz"]) {
    app.get(url, async () => {
      await store.ping();
      return { status: "ready" };
    });
  }
  app.get("/metrics", { onRequest: app.authenticate }, (request, reply) => {
    if (request.caller.tenantId !== LOCAL_TENANT) {
      throw new Refusal(
        403,
        "FORBIDDEN",
        `Metrics are for the operator: use a key of the tenant "${LOCAL_TENANT}".`,
      );
    }
    reply.type(metrics.registry.contentType);
    return metrics.registry.metrics();
  });
}

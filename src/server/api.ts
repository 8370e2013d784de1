import type { FastifyInstance } from "fastify";
import type { Logger } from "pino";
import { onBehalfOf, type Services } from "../prediction/services.js";
import { buildSchema } from "../resolvers/build-schema.js";
import { Context } from "../resolvers/context.js";
import { createApp } from "./app.js";
import { jobRoutes } from "./job-routes.js";
import type { Settings } from "./settings.js";

/** The HTTP interface with Protomer's schema and job routes in it. */
export async function createApi(
  services: Services,
  settings: Settings,
  logger: Logger,
): Promise<FastifyInstance> {
  const app = await createApp({
    settings,
    store: services.store,
    logger,
    schema: buildSchema(),
    createContext: (client) => new Context(onBehalfOf(client, services), client.tenantId),
    workerStats: () => services.predictor.pool.stats,
  });
  await app.register(jobRoutes(services));
  return app;
}

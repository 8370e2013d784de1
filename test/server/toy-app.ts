import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { buildSchema, GraphQLError } from "graphql";
import { createApp } from "../../src/server/app.js";
import { createLogger } from "../../src/server/logger.js";
import { readSettings } from "../../src/server/settings.js";
import type { Store } from "../../src/store/index.js";
import { cleanUpLater, temporaryStore } from "../support/databases.js";

/** The server around a small schema whose resolvers can be made to fail, stall or fan out. */
export async function toyApp(environment = {}, givenStore?: Store) {
  const store = givenStore ?? (await temporaryStore());
  const schema = buildSchema(`
    type Query { tenant: String!, molecules(structures: [String!]!): [State!]!, state(fanOut: Int = 2): State!,
      crash(structure: String!): String, invalid: String, stall: String }
    type Mutation { store(structure: String!): Boolean! }
    type State { charge: Int!, svg: String!, next: [State!]!, same: State! }`);
  const stalled: (() => void)[] = [];
  const state = (fanOut) => ({
    charge: 0,
    svg: "",
    same: () => state(fanOut),
    next: () => Array(fanOut).fill(state(fanOut)),
  });
  const resolvers = {
    tenant: (_, { tenantId }) => tenantId,
    molecules: ({ structures }) => Promise.resolve(structures.map(() => state(2))),
    state: ({ fanOut }) => state(fanOut),
    crash: ({ structure }) => Promise.reject(new TypeError(`cannot read\n    at ${structure}`)),
    invalid: () =>
      Promise.reject(new GraphQLError("Not a molecule.", { extensions: { code: "INVALID_STRUCTURE" } })),
    stall: () => new Promise<void>((resolve) => stalled.push(resolve)),
    store: ({ structure }, { tenantId }) =>
      store.cache
        .write(tenantId, "v1", [{ inchiKey: structure.slice(0, 27), smiles: structure, payload: "" }])
        .then(() => true),
  };
  for (const field of [schema.getQueryType(), schema.getMutationType()].flatMap((type) =>
    Object.values(type.getFields()),
  )) {
    field.resolve = (_, args, context) => resolvers[field.name](args, context);
  }
  for (const name of ["same", "next"])
    schema.getType("State").getFields()[name].resolve = (source) => source[name]();

  const log: string[] = [];
  const app = await createApp({
    settings: readSettings({ PROTOMER_REQUIRE_KEYS: "false", ...environment }),
    store,
    logger: createLogger("debug", { write: (line) => void log.push(line) }),
    schema,
    createContext: () => ({}),
    workerStats: () => ({ busyWorkers: 0, queuedBatches: 0 }),
  });
  cleanUpLater(() => app.close());

  const base = await app.listen({ host: "127.0.0.1", port: 0 });

  /** Not fetch, which will not set a Host header. */
  async function send(path, { method = "GET", headers = {}, query = undefined, payload = undefined } = {}) {
    const search = query ? `?${new URLSearchParams({ query })}` : "";
    const [response] = await once(
      request(base + path + search, { method, headers }).end(payload),
      "response",
    );
    return { statusCode: response.statusCode, headers: response.headers, body: await text(response) };
  }

  async function post(payload, headers = {}) {
    const response = await send("/graphql", {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      payload: typeof payload === "string" ? payload : JSON.stringify(payload),
    });
    const body = JSON.parse(response.body);
    return {
      status: response.statusCode,
      headers: response.headers,
      ...body,
      ...body.errors?.[0].extensions,
    };
  }
  return {
    send,
    store,
    log,
    stalled,
    post,
    ask: (query, headers = {}) => post({ query }, headers),
    async keyFor(tenant) {
      const { id, key } = await store.keys.create(await store.tenants.ensure(tenant));
      return { id, key, headers: { authorization: `Bearer ${key}` } };
    },
  };
}

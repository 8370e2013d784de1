import { graphql } from "graphql";
import { Predictor } from "../../src/prediction/predictor.js";
import { buildSchema } from "../../src/resolvers/build-schema.js";
import { Context } from "../../src/resolvers/context.js";
import { LOCAL_TENANT } from "../../src/store/index.js";
import { cleanUpLater, temporaryStore, type Provider } from "./databases.js";

/** The real schema, workers and network over an empty database, without HTTP. */
export async function startApi(provider: Provider = "sqlite") {
  const store = await temporaryStore(provider);
  const predictor = new Predictor({ cache: store.cache, workers: 1 });
  cleanUpLater(() => predictor.close());
  const schema = buildSchema();

  /** The response as a client would parse it. */
  async function request(source: string, variableValues = {}, tenantId = LOCAL_TENANT) {
    const contextValue = new Context({ predictor, store }, tenantId);
    return JSON.parse(JSON.stringify(await graphql({ schema, source, variableValues, contextValue })));
  }

  /** The data of a response that must have no errors. */
  async function query(source: string, variableValues = {}, tenantId = LOCAL_TENANT) {
    const { data, errors } = await request(source, variableValues, tenantId);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  /** Some fields of one molecule. */
  async function molecule(structure: string, fields: string) {
    const source = `query ($structure: String!) { molecule(structure: $structure) { ${fields} } }`;
    return (await query(source, { structure })).molecule;
  }

  return { store, predictor, request, query, molecule };
}

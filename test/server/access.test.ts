import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { describeOnEachDatabase, temporaryStore } from "../support/databases.js";
import { toyApp } from "./toy-app.js";

describe("without keys", () => {
  let toy;
  beforeAll(async () => {
    toy = await toyApp({
      PROTOMER_ALLOWED_ORIGINS: "https://app.example/",
      PROTOMER_REQUESTS_PER_MINUTE: "1",
    });
  });

  test.each([
    {},
    { host: "127.0.0.1:4000", origin: "http://127.0.0.1:4000" },
    { host: "[::1]:4000" },
    { host: "LOCALHOST:4000" },
    { origin: "https://app.example" },
  ])("serves the local tenant, at any rate, for %j", async (headers) => {
    expect(await toy.ask("{ tenant }", headers)).toMatchObject({ status: 200, data: { tenant: "local" } });
  });

  test.each([
    [{ host: "rebound.example:4000", origin: "http://rebound.example:4000" }, "HOST_NOT_ALLOWED"],
    [{ host: "localhost.example" }, "HOST_NOT_ALLOWED"],
    [{ host: "127.0.0.1.example" }, "HOST_NOT_ALLOWED"],
    [{ "x-forwarded-for": "192.0.2.1" }, "HOST_NOT_ALLOWED"],
    [{ origin: "https://other.example" }, "ORIGIN_NOT_ALLOWED"],
    [{ host: "localhost:4000", origin: "http://localhost:3000" }, "ORIGIN_NOT_ALLOWED"],
    [{ origin: "null" }, "ORIGIN_NOT_ALLOWED"],
  ])("refuses %j", async (headers, code) => {
    expect(await toy.ask("{ tenant }", headers)).toMatchObject({ status: 403, code });
  });

  test("answers the preflight of an allowed origin only", async () => {
    const preflight = (origin) =>
      toy.send("/graphql", {
        method: "OPTIONS",
        headers: { origin, "access-control-request-method": "POST" },
      });
    expect((await preflight("https://app.example")).headers["access-control-allow-origin"]).toBe(
      "https://app.example",
    );
    expect((await preflight("https://other.example")).statusCode).toBe(403);
  });

  test("runs a GET only if it is a query that an image or a form could not have sent", async () => {
    const get = async (query, headers) => (await toy.send("/graphql", { query, headers })).statusCode;
    const deliberate = { "content-type": "application/json" };
    expect(await get("{ tenant }", deliberate)).toBe(200);
    expect(await get("{ tenant }", {})).toBe(400);
    expect(await get('mutation { store(structure: "C") }', deliberate)).toBe(405);
    expect(await toy.post('{"query":"{tenant}"}', { "content-type": "text/plain" })).toMatchObject({
      status: 415,
    });
  });

  test("does not treat a wrong key as no key", async () => {
    expect(await toy.ask("{ tenant }", { authorization: "Bearer wrong" })).toMatchObject({ status: 401 });
  });
});

test.each([
  ["", 401, 200],
  ["false", 200, 403],
])(
  "after a key is made, PROTOMER_REQUIRE_KEYS=%j answers %i without one",
  async (setting, keyless, byName) => {
    const toy = await toyApp({ PROTOMER_REQUIRE_KEYS: setting });
    const { headers } = await toy.keyFor("acme");
    expect((await toy.ask("{ tenant }")).status).toBe(keyless);
    expect((await toy.ask("{ tenant }", { ...headers, host: "pka.example" })).status).toBe(byName);
  },
);

describeOnEachDatabase("with keys", (provider) => {
  let toy;
  beforeAll(async () => {
    const environment = { PROTOMER_REQUIRE_KEYS: "true", PROTOMER_REQUESTS_PER_MINUTE: "4" };
    toy = await toyApp(environment, await temporaryStore(provider));
  });

  test("a key acts for its tenant, under any host name, until it is revoked", async () => {
    const { id, headers } = await toy.keyFor("acme");
    const { data } = await toy.ask("{ tenant }", { ...headers, host: "pka.example" });
    expect(data.tenant).toBe(await toy.store.tenants.idOf("acme"));
    await toy.store.keys.revoke(id);
    await sleep(60);
    expect(await toy.ask("{ tenant }", headers)).toMatchObject({ status: 401, code: "UNAUTHENTICATED" });
  });

  test("a request without a key is told how to send one", async () => {
    expect(await toy.ask("{ tenant }")).toMatchObject({
      status: 401,
      headers: { "www-authenticate": "Bearer" },
      errors: [{ message: 'Send an API key as "Authorization: Bearer KEY".' }],
    });
  });

  test("each key has a rate of its own", async () => {
    const [busy, other] = [await toy.keyFor("acme"), await toy.keyFor("acme")];
    for (let n = 0; n < 4; n++) expect((await toy.ask("{ tenant }", busy.headers)).status).toBe(200);
    const refused = await toy.ask("{ tenant }", busy.headers);
    expect(refused).toMatchObject({ status: 429, code: "RATE_LIMITED", limit: 4 });
    expect(Number(refused.headers["retry-after"])).toBeGreaterThan(0);
    expect((await toy.ask("{ tenant }", other.headers)).status).toBe(200);
  });

  test("a persisted query is known only to the tenant that registered it", async () => {
    const [acme, rival] = [await toy.keyFor("acme"), await toy.keyFor("rival")];
    const query = '{ molecules(structures: ["CCO"]) { charge } }';
    const extensions = {
      persistedQuery: { version: 1, sha256Hash: createHash("sha256").update(query).digest("hex") },
    };
    expect((await toy.post({ extensions }, acme.headers)).code).toBe("PERSISTED_QUERY_NOT_FOUND");
    await toy.post({ query, extensions }, acme.headers);
    expect((await toy.post({ extensions }, acme.headers)).data).toEqual({ molecules: [{ charge: 0 }] });
    expect((await toy.post({ extensions }, rival.headers)).code).toBe("PERSISTED_QUERY_NOT_FOUND");
  });

  test("health needs no key, and metrics need the operator's", async () => {
    const get = (url, headers = {}) => toy.send(url, { headers });
    for (const url of ["/healthz", "/readyz", "/livez"]) expect((await get(url)).statusCode).toBe(200);
    expect((await get("/metrics")).statusCode).toBe(401);
    expect((await get("/metrics", (await toy.keyFor("acme")).headers)).statusCode).toBe(403);
    const { body } = await get("/metrics", (await toy.keyFor("local")).headers);
    expect(body).toContain('protomer_http_request_duration_seconds_count{route="/healthz",status="200"} 1');
    expect(body).toContain('protomer_errors_total{code="FORBIDDEN"} 1');
  });
});

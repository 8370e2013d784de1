import { setTimeout as sleep } from "node:timers/promises";
import { getIntrospectionQuery } from "graphql";
import { toyApp } from "./toy-app.js";

const nested = (field, levels) => `${`${field} {`.repeat(levels)} charge ${"}".repeat(levels)}`;
const numbered = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join(" ");
const list = (count) => JSON.stringify(Array(count).fill("C"));
const doubling = (type, leaf) =>
  `${numbered(10, (n) => `fragment f${n} on ${type} { ...f${n + 1} ...f${n + 1} }`)} fragment f10 on ${type} { ${leaf} }`;

let toy;
beforeAll(async () => {
  toy = await toyApp();
});

test.each([
  ["TOO_MANY_TOKENS", 15_000, `{ ${"tenant ".repeat(15_000)} }`],
  ["QUERY_TOO_DEEP", 12, `{ state { ${nested("same", 11)} } }`],
  ["QUERY_TOO_DEEP", 12, `{ state { ${nested("same", 4000)} } }`],
  ["TOO_MANY_ALIASES", 200, `{ ${numbered(201, (n) => `a${n}: tenant`)} }`],
  ["TOO_MANY_FIELDS", 3000, `{ ...f0 } ${doubling("Query", "tenant")}`],
  ["TOO_MANY_FIELDS", 3000, `{ __schema { ...f0 } } ${doubling("__Schema", "description")}`],
  ["TOO_MANY_MOLECULES", 1000, `{ molecules(structures: ${list(1001)}) { charge } }`],
  [
    "TOO_MANY_MOLECULES",
    1000,
    `{ ${numbered(2, (n) => `a${n}: molecules(structures: ${list(501)}) { charge }`)} }`,
  ],
  ["QUERY_TOO_COSTLY", 1e6, `{ state { ${nested("next", 7)} } }`],
  ["QUERY_TOO_COSTLY", 1e6, `{ molecules(structures: ${list(1000)}) { next { svg } } }`],
])("refuses with %s and gives the limit %d (case %#)", async (code, limit, query) => {
  const answer = await toy.ask(query);
  expect(answer).toMatchObject({ status: 400, code, limit });
  expect(answer.errors[0].message).toContain(String(limit));
});

test.each([
  `{ state { ${nested("same", 10)} } }`,
  `{ ${numbered(200, (n) => `a${n}: tenant`)} }`,
  `{ molecules(structures: ${list(1000)}) { svg next { charge } } }`,
  getIntrospectionQuery(),
])("answers a request within the limits (case %#)", async (query) => {
  const { status, errors } = await toy.ask(query);
  expect({ status, errors }).toEqual({ status: 200 });
});

test("counts molecules that come as variables", async () => {
  const query = "query ($all: [String!]!) { molecules(structures: $all) { charge } }";
  expect(await toy.post({ query, variables: { all: Array(1001).fill("C") } })).toMatchObject({
    actual: 1001,
  });
});

test("stops a query whose lists turn out far longer than is typical, compiled or not", async () => {
  const query = `query ($fanOut: Int) { state(fanOut: $fanOut) { ${nested("next", 3)} } }`;
  for (const fanOut of [1000, 1000, 20]) {
    const { status, code, errors = [] } = await toy.post({ query, variables: { fanOut } });
    expect([status, code, errors.length]).toEqual(
      fanOut > 20 ? [400, "QUERY_TOO_COSTLY", 1] : [200, undefined, 0],
    );
  }
});

test("refuses a body past the limit", async () => {
  const small = await toyApp({ PROTOMER_MAX_BODY_BYTES: "2000" });
  expect(await small.ask(" ".repeat(2000))).toMatchObject({
    status: 413,
    code: "BODY_TOO_LARGE",
    limit: 2000,
  });
});

test("sheds the busy tenant's load with a time to retry, and takes work again when there is room", async () => {
  const small = await toyApp({ PROTOMER_MAX_COST: "1" });
  const waiting = Array.from({ length: 8 }, () => small.ask("{ stall }"));
  while (small.stalled.length < 8) await sleep(5);
  expect(await small.ask("{ tenant }")).toMatchObject({
    status: 503,
    code: "OVERLOADED",
    headers: { "retry-after": "1" },
  });
  expect((await small.ask("{ tenant }", (await small.keyFor("other")).headers)).status).toBe(200);
  small.stalled.forEach((release) => release());
  await Promise.all(waiting);
  expect((await small.ask("{ tenant }")).status).toBe(200);
});

describe("a batch", () => {
  async function batch(queries, app = toy, headers = {}) {
    const { statusCode, body } = await app.send("/graphql", {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      payload: JSON.stringify(queries.map((query) => ({ query }))),
    });
    return [
      statusCode,
      ...[JSON.parse(body)].flat().map(({ errors }) => errors?.[0].extensions.code ?? "ok"),
    ];
  }

  test.each([
    ["TOO_MANY_MOLECULES", `{ molecules(structures: ${list(501)}) { charge } }`],
    ["TOO_MANY_ALIASES", `{ ${numbered(101, (n) => `a${n}: tenant`)} }`],
    ["TOO_MANY_FIELDS", `{ ${"...f ".repeat(40)} } fragment f on Query { ${"tenant ".repeat(40)} }`],
    ["QUERY_TOO_COSTLY", `{ molecules(structures: ${list(250)}) { next { svg } } }`],
  ])("shares the limit of %s, and only the operation past it fails", async (code, query) => {
    expect(await batch([query, query, "{ tenant }"])).toEqual([200, "ok", code, "ok"]);
  });

  test("answers the operations beside one that is malformed", async () => {
    expect(await batch(["{ tenant }", "{ nothing }", '{ "'])).toEqual([
      200,
      "ok",
      "GRAPHQL_VALIDATION_FAILED",
      "GRAPHQL_PARSE_FAILED",
    ]);
  });

  test("is refused whole for too many operations or tokens", async () => {
    expect(await batch(Array(101).fill("{ tenant }"))).toEqual([400, "TOO_MANY_OPERATIONS"]);
    expect(await batch(Array(20).fill(`{ molecules(structures: ${list(800)}) { charge } }`))).toEqual([
      400,
      "TOO_MANY_TOKENS",
    ]);
  });

  test("counts each operation against the key's rate", async () => {
    const app = await toyApp({ PROTOMER_REQUESTS_PER_MINUTE: "3" });
    const { headers } = await app.keyFor("acme");
    expect(await batch(["{ tenant }", "{ tenant }"], app, headers)).toEqual([200, "ok", "ok"]);
    expect(await batch(["{ tenant }", "{ tenant }"], app, headers)).toEqual([429, "RATE_LIMITED"]);
  });
});

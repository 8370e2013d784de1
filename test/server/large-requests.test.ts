import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { buildSchema, parse, printSchema } from "graphql";
import { smallAcid } from "../../bench/support/molecules.js";
import { Answer } from "../../src/server/answer.js";
import { compile } from "../../src/server/compile.js";
import { temporaryServer } from "../support/server.js";

const CURVES = `query ($all: [String]!, $step: Float) { molecules(structures: $all) { error { code } molecule {
  curves(step: $step) { pH netCharge charges { charge fractions } } microstates { smiles } } } }`;
const acids = (count, first) => Array.from({ length: count }, (_, n) => smallAcid(first + n));

let server;
beforeAll(async () => {
  server = await temporaryServer();
});
const isKnown = async (structure) => {
  const { data } = await (
    await server.clientFor("probe")
  )("query ($structure: String!) { molecule(structure: $structure) { inchiKey } }", { structure });
  const found = await server.ask(`{ moleculeByInchiKey(inchiKey: "${data.molecule.inchiKey}") { smiles } }`);
  return found.data.moleculeByInchiKey !== null;
};

test("curves with too many points are refused before any molecule is predicted", async () => {
  const all = acids(1000, 0);
  const { status, errors } = await server.ask(CURVES, { all, step: 0.01 });
  expect([status, errors[0].extensions.code]).toEqual([400, "QUERY_TOO_COSTLY"]);
  expect(await isKnown(all[0])).toBe(false);
});

test("an answer that is made in turns is the same as small ones, and a null or empty entry fails alone", async () => {
  const few = ["NCC(=O)O", null, "", "C1CC", "Oc1cccnc1"];
  const singly = [];
  for (const structure of few)
    singly.push(...(await server.ask(CURVES, { all: [structure] })).data.molecules);
  expect(singly.map(({ error }) => error?.code)).toEqual([
    undefined,
    "EMPTY_STRUCTURE",
    "EMPTY_STRUCTURE",
    "INVALID_STRUCTURE",
    undefined,
  ]);
  const { data } = await server.ask(CURVES, { all: Array(40).fill(few).flat() });
  expect(data.molecules).toEqual(Array(40).fill(singly).flat());
});

test("a request that is aborted stops using the workers", async () => {
  const all = acids(1000, 1000);
  const abort = new AbortController();
  const answer = fetch(`${server.url}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query: CURVES, variables: { all, step: 1 } }),
    signal: abort.signal,
  });
  const until = async (metric) => {
    while (!(await (await server.ask.send("/metrics")).text()).includes(metric)) await sleep(5);
  };
  await until("protomer_workers_busy 1");
  abort.abort();
  await expect(answer).rejects.toThrow();
  // With one worker, a later request of the same size class waits for all that is left of the first.
  await server.ask(CURVES, { all: acids(33, 5000) });
  await until("protomer_workers_busy 0");
  expect(await isKnown(all.at(-1))).toBe(false);
});

test("JSON that is written in turns is the same text, in a batch too", async () => {
  const result = fc.record({
    data: fc.dictionary(fc.string(), fc.jsonValue()),
    cost: fc.constantFrom(1, 1e6),
  });
  const property = fc.property(fc.array(result), async (results) => {
    const answer = new Answer();
    const body = answer.body(JSON.stringify(results.map(({ data, cost }) => answer.hold(data, cost))));
    expect(await text(body)).toBe(JSON.stringify(results.map(({ data }) => data)));
  });
  await fc.assert(property, { seed: 1 });
});

test("a long body is sent in slices that split no character", async () => {
  const [answer, data] = [new Answer(), { texts: Array(600).fill("🧪".repeat(1001)) }];
  const body = answer.body(JSON.stringify(answer.hold(data, 1e6)));
  expect((await text(body)) === JSON.stringify(data)).toBe(true);
});

test("a compiled query gives lists of numbers whole, refuses one that is not finite, and leaves the schema as it was", () => {
  const source = "type Query {\n  values: [Float!]!\n}";
  const schema = buildSchema(source);
  const { query } = compile(schema, parse("{ values }"));
  const values = [0.5, 2];
  expect(query({ values }, {}, {}).data.values).toBe(values);
  expect(query({ values: [1, NaN] }, {}, {})).toMatchObject({ data: null, errors: [{ path: ["values"] }] });
  expect(printSchema(schema)).toBe(source);
});

import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { smallAcid } from "../../bench/support/molecules.js";
import { asBody, noteCost, stringifyResult } from "../../src/server/stringify.js";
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

test("JSON that is written in turns is the same text", async () => {
  const property = fc.asyncProperty(fc.dictionary(fc.string(), fc.jsonValue()), async (data) => {
    noteCost(data, 1e6);
    expect(await stringifyResult({ errors: undefined, data })).toBe(JSON.stringify({ data }));
  });
  await fc.assert(property, { seed: 1 });
});

test("a long body is sent in slices that split no character", async () => {
  const body = `"${"🧪".repeat(600_000)}"`;
  expect((await text(asBody(body))) === body).toBe(true);
});

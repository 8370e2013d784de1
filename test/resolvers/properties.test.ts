import * as fc from "fast-check";
import { Predictor } from "../../src/prediction/predictor.js";
import { startApi } from "../support/api.js";
import { cleanUpLater } from "../support/databases.js";

const SEEDED = { seed: 20270102, numRuns: 25 };

/** Each piece is written forwards and backwards, so a chain of them has two spellings with reversed atoms. */
const ENDS = [
  ["N", "N"],
  ["OC(=O)", "C(=O)O"],
  ["S", "S"],
  ["Oc1ccc(cc1)", "c1ccc(cc1)O"],
  ["n1ccc(cc1)", "c1ccncc1"],
  ["[nH]1cnc(c1)", "c1c[nH]cn1"],
  ["NC(=N)N", "NC(N)=N"],
  ["OP(O)(=O)", "P(=O)(O)O"],
  ["F", "F"],
];
const LINKS = [
  ["C", "C"],
  ["NC", "CN"],
  ["C(N)", "C(N)"],
  ["C(C(=O)O)", "C(C(O)=O)"],
  ["C(=O)NC", "CNC(=O)"],
  ["C(O)", "C(O)"],
];
const spellings = fc
  .tuple(
    fc.constantFrom(...ENDS),
    fc.array(fc.constantFrom(...LINKS), { maxLength: 3 }),
    fc.constantFrom(...ENDS),
  )
  .map(([first, links, last]) => [
    `${first[0]}C${links.map((link) => link[0]).join("")}C${last[1]}`,
    `${last[0]}C${links
      .map((link) => link[1])
      .reverse()
      .join("")}C${first[1]}`,
  ]);
const structures = spellings.map(([forwards]) => forwards);

const NUMBERS = `inchiKey smiles netCharge isoelectricPoint macroPKas { value uncertainty fromCharge }
  populations { fraction microstate { smiles } } transitions { microPKa group }`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const check = (...parts) => fc.assert(fc.property(...parts), SEEDED);

let api;
beforeAll(async () => (api = await startApi()));

test("every cycle of transitions closes", async () => {
  await check(structures, async (structure) => {
    const { transitions } = await api.molecule(
      structure,
      "transitions(minFraction: 1e-6) { microPKa protonated { key } deprotonated { key } }",
    );
    // Cycles close exactly when each microstate can be given one energy.
    const energy = new Map(transitions.slice(0, 1).map(({ protonated }) => [protonated.key, 0]));
    for (let known = 0; known < energy.size;) {
      known = energy.size;
      for (const { protonated, deprotonated, microPKa } of transitions) {
        const [upper, lower] = [energy.get(protonated.key), energy.get(deprotonated.key)];
        if (upper !== undefined && lower !== undefined)
          expect(Math.abs(lower - upper - microPKa)).toBeLessThan(0.005);
        else if (upper !== undefined) energy.set(deprotonated.key, upper + microPKa);
        else if (lower !== undefined) energy.set(protonated.key, lower - microPKa);
      }
    }
  });
});

test("populations sum to 1, and no two of them are the same structure", async () => {
  await check(structures, fc.integer({ min: 0, max: 14 }), async (structure, pH) => {
    const { all, common } = await api.molecule(
      structure,
      `all: populations(pH: ${pH}, minFraction: 0) { fraction } common: populations(pH: ${pH}) { microstate { smiles } }`,
    );
    expect(sum(all.map(({ fraction }) => fraction))).toBeCloseTo(1, 3);
    expect(new Set(common.map(({ microstate }) => microstate.smiles)).size).toBe(common.length);
  });
});

test("net charge never rises with pH", async () => {
  await check(structures, async (structure) => {
    const { netCharge } = (await api.molecule(structure, "curves(min: -2, max: 16) { netCharge }")).curves;
    expect(netCharge).toEqual(netCharge.toSorted((first, second) => second - first));
  });
});

describe("with nothing cached", () => {
  const predictor = new Predictor({ workers: 1 });
  cleanUpLater(() => predictor.close());
  let tenants = 0;
  // A new tenant each time, so that no result is remembered.
  const records = async (...batch) =>
    (await predictor.predict(`t${tenants++}`, batch)).map(({ record }) => record);

  test("atom order changes nothing", async () => {
    await check(spellings, async ([forwards, backwards]) => {
      const [record] = await records(forwards);
      expect(record.smiles).toEqual(expect.any(String));
      expect(await records(backwards)).toEqual([record]);
    });
  });

  test("batch-mates change nothing", async () => {
    await check(
      structures,
      fc.array(structures, { minLength: 1, maxLength: 5 }),
      async (structure, mates) => {
        expect((await records(...mates, "C(", "C", structure)).at(-1)).toEqual((await records(structure))[0]);
      },
    );
  });
});

test("every microstate, sent back, gives the same numbers", async () => {
  await check(structures, async (structure) => {
    const { microstates, ...numbers } = await api.molecule(
      structure,
      `${NUMBERS} microstates(limit: 8) { smiles }`,
    );
    for (const { smiles } of microstates) expect(await api.molecule(smiles, NUMBERS)).toEqual(numbers);
  });
});

test("a lookup by key gives the same numbers as the structure", async () => {
  await check(structures, async (structure) => {
    const sent = await api.molecule(structure, NUMBERS);
    const { found } = await api.query(
      `{ found: moleculeByInchiKey(inchiKey: "${sent.inchiKey}") { ${NUMBERS} } }`,
    );
    expect(found).toEqual(sent);
  });
});

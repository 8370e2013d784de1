/** Shifts are compared, not values, so that these hold for any network. Known shifts are model-recalled. */
import * as fc from "fast-check";
import { logWeight } from "../../src/equilibrium/energy-model.js";
import { groupCharge } from "../../src/equilibrium/ionisation.js";
import { allStates } from "../../src/equilibrium/likeliest-states.js";
import { unchargedStates } from "../../src/equilibrium/uncharged.js";
import { ionClass, mostAcidic, mostBasic, speciesAt } from "../../src/prediction/views/ionisation.js";
import { macroSteps } from "../../src/prediction/views/macro-step.js";
import { populations } from "../../src/prediction/views/populations.js";
import { Solubility } from "../../src/prediction/views/solubility.js";
import { startApi } from "../support/api.js";
import { ionisableSmiles } from "../support/structures.js";
import { acid, atPH, base, glycine, predictionOf } from "./known-energies.js";
import { predicted } from "./predicted.js";

const BODY = { temperature: 37, ionicStrength: 0.15 };
const CIPROFLOXACIN = "O=C(O)c1cn(C2CC2)c2cc(N3CCNCC3)c(F)cc2c1=O";
const stepFrom = (molecule, charge) => macroSteps(molecule).find(({ fromCharge }) => fromCharge === charge);

async function shiftOf(smiles, fromCharge, medium) {
  const molecule = await predicted(smiles);
  return stepFrom(molecule.at(medium), fromCharge).value - stepFrom(molecule, fromCharge).value;
}

describe("ionic strength", () => {
  test.each([
    ["acetic acid", "CC(=O)O", 0, 0.15, -0.12, 0.02],
    ["methylamine", "CN", 1, 0.15, 0.12, 0.02],
    ["phosphate's second step", "OP(=O)(O)O", -1, 0.15, -0.4, 0.05],
    ["citrate's third", "OC(=O)CC(O)(CC(=O)O)C(=O)O", -2, 0.1, -0.6, 0.1],
    ["glycine's acid", "NCC(=O)O", 1, 0.15, 0.12, 0.02],
    ["glycine's base", "NCC(=O)O", 0, 0.15, -0.12, 0.02],
    ["betaine, beside a permanent cation", "C[N+](C)(C)CC(=O)[O-]", 1, 0.15, 0.12, 0.02],
    ["pralidoxime", "C[n+]1ccccc1C=NO", 1, 0.15, 0.12, 0.02],
  ])("moves %s", async (_, smiles, fromCharge, ionicStrength, known, tolerance) => {
    expect(Math.abs((await shiftOf(smiles, fromCharge, { ionicStrength })) - known)).toBeLessThan(tolerance);
  });

  test("moves the second step of a diacid less as its charges part, down to a single ion's shift", () => {
    const shifts = [3, 12, 40, 4000].map((bonds) => {
      const diacid = predictionOf([acid(3), acid(8)], undefined, () => bonds);
      return stepFrom(diacid, -1).value - stepFrom(diacid.at({ ionicStrength: 0.15 }), -1).value;
    });
    expect(shifts).toEqual(shifts.toSorted((a, b) => b - a));
    expect(shifts[0] / shifts[3]).toBeCloseTo(3, 1);
  });

  test("counts a group that is ionised at every pH", () => {
    const shift = (molecule) =>
      macroSteps(molecule.at({ ionicStrength: 0.1 }))[0].value - macroSteps(molecule)[0].value;
    expect(shift(predictionOf([acid(5), acid(-12)]))).toBeCloseTo(3 * shift(predictionOf([acid(5)])), 2);
  });
});

test.each([
  ["acetic acid", "CC(=O)O", 0, 0],
  ["phenol", "Oc1ccccc1", 0, -0.012],
  ["Tris", "NC(CO)(CO)CO", 1, -0.028],
  ["imidazole", "c1c[nH]cn1", 1, -0.02],
  ["pyridine", "c1ccncc1", 1, -0.012],
  ["glycine's acid", "NCC(=O)O", 1, -0.002],
  ["glycine's base", "NCC(=O)O", 0, -0.026],
  ["ethylenediamine's dication", "NCCN", 2, -0.027],
  ["phosphate's second step", "OP(=O)(O)O", -1, -0.003],
  ["tetrazole", "c1nnn[nH]1", 0, -0.007],
])("a degree moves %s by its known amount", async (_, smiles, fromCharge, known) => {
  expect(Math.abs((await shiftOf(smiles, fromCharge, { temperature: 30 })) / 5 - known)).toBeLessThan(0.004);
});

describe("another medium", () => {
  test("does not depend on the way there, and leaves the first molecule alone", () => {
    const molecule = glycine();
    const inTwoSteps = molecule.at({ temperature: 37, ionicStrength: 0.4 }).at({ ionicStrength: 0.15 });
    expect(inTwoSteps.record).toEqual(molecule.at(BODY).record);
    expect(inTwoSteps.at({ temperature: 25, ionicStrength: 0 })).toBe(molecule);
    expect(molecule.record).toEqual(glycine().record);
  });

  test("is less certain the farther it is", () => {
    const uncertainty = (medium) => macroSteps(glycine().at(medium))[1].uncertainty;
    const warmer = [25, 37, 60].map((temperature) => uncertainty({ temperature }));
    const saltier = [0, 0.15, 0.5].map((ionicStrength) => uncertainty({ ionicStrength }));
    for (const [near, middle, far] of [warmer, saltier]) expect(near < middle && middle < far).toBe(true);
    expect(uncertainty({ temperature: 0 })).toBeGreaterThan(warmer[0]);
  });

  test.each([{ temperature: 310 }, { temperature: -1 }, { ionicStrength: 150 }, { ionicStrength: NaN }])(
    "is refused for %p",
    (medium) => expect(() => glycine().at(medium)).toThrow(/ in (°C|mol\/L) must be from 0 to /),
  );

  test("keeps equivalent states equal, so that populations still sum to 1", async () => {
    const media = fc.record({
      temperature: fc.integer({ min: 0, max: 60 }),
      ionicStrength: fc.double({ min: 0, max: 0.5, noNaN: true }),
    });
    const symmetric = fc.constantFrom("c1ncc(Cc2cnc[nH]2)[nH]1", "NC(=N)CCC(N)=N", "OP(=O)(O)OP(=O)(O)O");
    const holds = async (smiles, medium, pH) => {
      const shifted = (await predicted(smiles)).at(medium);
      const total = populations(shifted, shifted.conditionsAt(pH), 0).reduce(
        (sum, { fraction }) => sum + fraction,
        0,
      );
      expect(total).toBeCloseTo(1, 2);
    };
    const pHs = fc.integer({ min: 0, max: 14 });
    await fc.assert(fc.property(fc.oneof(ionisableSmiles, symmetric), media, pHs, holds), {
      seed: 18,
      numRuns: 40,
    });
  });
});

describe("species", () => {
  test("the uncharged states are those that a full count finds", async () => {
    const site = fc.record({
      kind: fc.constantFrom("acid", "base"),
      pKa: fc.integer({ min: 2, max: 12 }),
      sharing: fc.constantFrom("a", "b", "c"),
    });
    const holds = (sites) => {
      const { energetics } = predictionOf(sites, (i, j) => (i + j) / 10).record;
      const expected = allStates(energetics)
        .filter(({ state }) => energetics.tautomerGroups.every((group) => groupCharge(group, state) === 0))
        .map(({ state }) => logWeight(energetics, state));
      const found = unchargedStates(energetics).map((state) => state.logWeight);
      expect(found).toEqual(expected.sort((a, b) => b - a));
    };
    await fc.assert(fc.property(fc.array(site, { maxLength: 7 }), holds), { seed: 18, numRuns: 60 });
  });

  test("glycine's uncharged form is rarer than its zwitterion by the gap of their micro-pKa values", () => {
    const { uncharged, zwitterion } = speciesAt(glycine(), atPH(6));
    expect(Math.log10(zwitterion / uncharged)).toBeCloseTo(9.7 - 4.4, 4);
  });

  test.each([
    ["ibuprofen", "CC(C)Cc1ccc(cc1)C(C)C(=O)O", "acid"],
    ["benzamidine", "NC(=N)c1ccccc1", "base"],
    ["benzene", "c1ccccc1", "neutral"],
    ["metronidazole", "Cc1ncc([N+](=O)[O-])n1CCO", "neutral"],
    ["pyridine N-oxide", "[O-][n+]1ccccc1", "neutral"],
    ["4-pyridone", "O=c1cc[nH]cc1", "neutral"],
    ["ciprofloxacin", CIPROFLOXACIN, "zwitterion"],
    ["betaine", "C[N+](C)(C)CC(=O)[O-]", "zwitterion"],
    ["tetramethylammonium", "C[N+](C)(C)C", "permanent cation"],
  ])("%s at pH 7.4", async (_, smiles, expected) => {
    const molecule = await predicted(smiles);
    expect(ionClass(molecule, atPH(7.4))).toBe(expected);
    expect(speciesAt(molecule, atPH(7.4)).uncharged > 0.05).toBe(expected === "neutral");
  });

  test("the most acidic and most basic steps go by kind, not by order", () => {
    expect([
      mostAcidic(macroSteps(glycine())).fromCharge,
      mostBasic(macroSteps(glycine())).fromCharge,
    ]).toEqual([1, 0]);
    expect(mostAcidic(macroSteps(predictionOf([base(9), base(4)])))).toBeNull();
  });
});

describe("solubility", () => {
  test("follows Henderson and Hasselbalch up to the salt's ceiling", () => {
    const ofAcid = new Solubility(predictionOf([acid(4)]), { intrinsic: -6 });
    expect([0, 4, 7, 11].map((pH) => ofAcid.at(pH))).toEqual([-6, -5.699, -3, -2]);
    expect([7, 11].map((pH) => ofAcid.isAtCeiling(pH))).toEqual([false, true]);
    expect(new Solubility(predictionOf([base(9)]), { intrinsic: -6 }).at(1)).toBe(-3);
    expect(new Solubility(predictionOf([base(9)]), { intrinsic: -1 }).at(1)).toBe(0);
  });

  test("of a zwitterion is least at its isoelectric point, and of a neutral compound is flat", () => {
    expect(new Solubility(glycine(), { intrinsic: -2 }).at(6)).toBe(-2);
    expect(new Solubility(predictionOf([]), { intrinsic: -2 }).at(13)).toBe(-2);
  });

  test.each([2, 6, 12])("goes through a point measured at pH %d", (measuredAt) => {
    expect(new Solubility(predictionOf([acid(4)]), { measured: -3, measuredAt }).at(measuredAt)).toBe(-3);
  });

  test.each([
    {},
    { measured: -3 },
    { intrinsic: -3, measuredAt: 7 },
    { intrinsic: -3, measured: -3 },
    { intrinsic: 25 },
  ])("is refused for %p", (known) =>
    expect(() => new Solubility(glycine(), known)).toThrow(/Give either|log10 mol\/L/),
  );
});

test("the API gives every field at the conditions that were asked for", async () => {
  const api = await startApi();
  const fields = `temperature ionicStrength mostBasic { value } fractionUncharged fractionZwitterion ionClass
    logSolubility(intrinsic: -3.6) solubility(measured: -3, measuredAt: 7) { logSolubility(pH: 7) isAtCeiling(pH: 0) }
    curves(min: 7.4, max: 8) { logSolubility(intrinsic: -3.6) }`;
  const { at, ...standard } = await api.molecule(
    CIPROFLOXACIN,
    `${fields} at(temperature: 37) { ${fields} }`,
  );
  expect(at).toMatchObject({ temperature: 37, ionicStrength: 0, ionClass: "ZWITTERION" });
  expect(at.solubility).toEqual({ logSolubility: -3, isAtCeiling: true });
  expect(at.curves.logSolubility[0]).toBe(at.logSolubility);
  expect(at.mostBasic.value).toBeLessThan(standard.mostBasic.value - 0.15);
  expect(at.fractionZwitterion).toBeLessThan(standard.fractionZwitterion);

  const { errors } = await api.request(`{ molecule(structure: "CN") { at(temperature: 310) { smiles } } }`);
  expect(errors[0].extensions.code).toBe("BAD_USER_INPUT");
});

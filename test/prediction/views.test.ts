import * as fc from "fast-check";
import { Curves } from "../../src/prediction/views/curves.js";
import {
  allTransitions,
  ladder,
  listMicrostates,
  transitionsAmong,
} from "../../src/prediction/views/listings.js";
import { macroPKas, macroSteps } from "../../src/prediction/views/macro-step.js";
import { microstatesByProtons } from "../../src/prediction/views/microstate.js";
import {
  chargePopulations,
  dominantForm,
  isoelectricPoint,
  netCharge,
  populations,
  sitePopulations,
} from "../../src/prediction/views/populations.js";
import { energyModels, peptideModel, SEEDED } from "../equilibrium/models.js";
import {
  acid,
  atPH,
  base,
  glycine,
  hydroxypyridine,
  imidazole,
  piperazine,
  predictionOf,
} from "./known-energies.js";

const WATER = { min: 0, max: 14 };
const EVERY = { minFraction: 0, limit: 1024 };
const LOG_2 = Math.log10(2);
const near = (value, digits = 2) => expect.closeTo(value, digits);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const fromModel = ({ pKa, coupling }) =>
  predictionOf(
    pKa.map((value, site) => (site % 2 ? acid : base)(value)),
    (i, j) => coupling[i][j],
  );

describe("a zwitterion", () => {
  test("has an acid step below a base step, each on its own atom", () => {
    expect(macroPKas(glycine(), WATER)).toMatchObject([
      {
        value: near(2.35),
        fromCharge: 1,
        toCharge: 0,
        kind: "acid",
        site: { atomIndex: 1 },
        isComplex: false,
      },
      {
        value: near(9.7),
        fromCharge: 0,
        toCharge: -1,
        kind: "base",
        site: { atomIndex: 0 },
        isComplex: false,
      },
    ]);
  });

  test("has no net charge at its isoelectric point, with both sites ionised", () => {
    const molecule = glycine();
    expect(isoelectricPoint(molecule)).toBeCloseTo(6.025, 3);
    expect(netCharge(molecule, atPH(isoelectricPoint(molecule)))).toBeCloseTo(0, 6);
    expect(sitePopulations(molecule, atPH(6)).map((site) => site.fractionIonised)).toEqual([
      near(1),
      near(1),
    ]);
  });

  test("lists its rare neutral form only when asked", () => {
    const charges = (minFraction) =>
      listMicrostates(glycine(), { ...EVERY, minFraction }).map(({ charge }) => charge);
    expect(charges(0.001)).toEqual([1, 0, -1]);
    expect(charges(0)).toEqual([1, 0, 0, -1]);
  });
});

describe("equivalent sites", () => {
  test("put each macro-pKa log10(2) from its micro-pKa", () => {
    const steps = ladder(piperazine(), WATER);
    expect(steps.map((step) => step.transition.microPKa)).toEqual([6.1, 9.6]);
    expect(steps.map((step) => step.macroPKa.value)).toEqual(
      [6.1 - LOG_2, 9.6 + LOG_2].map((value) => Number(value.toFixed(3))),
    );
    expect(new Set(steps.map((step) => step.transition.atomIndex)).size).toBe(2);
    expect(new Set(steps.map((step) => step.macroPKa.site.atomIndex)).size).toBe(2);
  });

  test("give one microstate with their joint weight, and are not complex", () => {
    const molecule = piperazine();
    const microstates = listMicrostates(molecule, EVERY);
    expect(microstates.map(({ multiplicity }) => multiplicity)).toEqual([1, 2, 1]);
    expect(microstates[1].shareOfCharge).toBeCloseTo(1, 6);
    expect(macroSteps(molecule).map((step) => step.isComplex)).toEqual([false, false]);
    expect([transitionsAmong(microstates).length, allTransitions(molecule).length]).toEqual([2, 4]);
  });

  test("keep their whole weight when there are twenty", () => {
    const molecule = predictionOf(
      Array.from({ length: 20 }, () => acid(9, { symmetryClass: 0 })),
      () => 0.2,
    );
    expect(molecule.warnings).toEqual([]);
    expect(microstatesByProtons(molecule)[10]).toMatchObject([
      { multiplicity: 184_756, shareOfCharge: near(1, 6) },
    ]);
  });
});

describe("tautomers", () => {
  test("are not ionised, and the cation is counted on the base", () => {
    const ionised = (pH) => sitePopulations(imidazole(), atPH(pH)).map((site) => site.fractionIonised);
    expect(ionised(10.7)).toEqual([near(0), near(0)]);
    expect(ionised(3)).toEqual([near(0), near(1)]);
    expect(macroSteps(imidazole())).toMatchObject([
      { kind: "base", site: { atomIndex: 1 } },
      { kind: "acid", site: { atomIndex: 0 } },
    ]);
  });

  test("give an acid's step even when the parent is drawn as a form that never occurs", () => {
    const molecule = predictionOf([acid(-9, { sharing: "ring" }), base(11.6, { sharing: "ring" })], () => 8);
    expect(macroSteps(molecule)).toMatchObject([{ value: near(11.6), kind: "acid", fromCharge: 0 }]);
    expect(sitePopulations(molecule, atPH(7))).toMatchObject([{ fractionIonised: near(0) }]);
  });

  test("that share a charge make a step complex, with a contribution from each", () => {
    const [first] = macroSteps(hydroxypyridine());
    const zwitterion = 1 / (1 + 10 ** -0.1);
    expect(first.isComplex).toBe(true);
    expect(first.contributions(0).map(({ transition, share }) => [transition.atomIndex, share])).toEqual([
      [0, near(zwitterion, 6)],
      [1, near(1 - zwitterion, 6)],
    ]);
    expect(first.siteShares(0).map(({ share }) => share)).toEqual([
      near(zwitterion, 6),
      near(1 - zwitterion, 6),
    ]);
  });

  test("never include a nitrogen that has lost one proton and gained the other", () => {
    const molecule = predictionOf([acid(14, { atom: 0 }), base(8, { atom: 0 })], () => 5);
    expect(listMicrostates(molecule, EVERY).map(({ state }) => state.join(""))).toEqual(["11", "10", "00"]);
    expect(allTransitions(molecule)).toHaveLength(2);
  });
});

test("a ladder step in which protons rearrange has a pKa but no transition", () => {
  const ends = (i, j) => (j - i === 1 ? 4 : 0.5);
  const steps = ladder(predictionOf([base(9), base(10), base(9.1)], ends), WATER);
  expect(steps.map(({ transition, pKa }) => [transition?.atomIndex, pKa])).toEqual([
    [1, 2],
    [undefined, 7.6],
    [1, 10],
  ]);
});

test("a molecule with no site is one microstate at every pH", () => {
  const molecule = predictionOf([]);
  expect([macroSteps(molecule), isoelectricPoint(molecule), netCharge(molecule, atPH(1))]).toEqual([
    [],
    null,
    0,
  ]);
  expect(populations(molecule, atPH(3), 0)).toMatchObject([
    { fraction: 1, penalty: 0, microstate: { charge: 0 } },
  ]);
  expect(allTransitions(molecule)).toEqual([]);
});

test("a site that never changes still counts in the charge and in its neighbours' values", () => {
  const molecule = predictionOf([base(25), acid(4.5)], () => 2);
  expect(molecule.sites).toHaveLength(1);
  expect(macroSteps(molecule)).toMatchObject([{ value: 2.5, fromCharge: 1, toCharge: 0 }]);
  expect(dominantForm(molecule, atPH(7.4)).microstate.parentState).toEqual([true, false]);
});

test("more than 20 sites in range are approximated, and the result says so", () => {
  const molecule = fromModel(peptideModel("DEKY".repeat(6)));
  expect(molecule.warnings.map(({ code }) => code)).toEqual(["APPROXIMATED"]);
  expect(sum(populations(molecule, atPH(7.4), 0).map(({ fraction }) => fraction))).toBeCloseTo(1, 1);
});

test("three like acids get a value each, though the middle one leads in two steps", () => {
  const molecule = predictionOf([acid(6), acid(6.5), acid(6.1)], (i, j) => (i + j === 2 ? 0 : 0.7));
  expect(
    macroSteps(molecule)
      .map(({ site }) => site.atomIndex)
      .sort(),
  ).toEqual([0, 1, 2]);
});

test("shifting a site moves every result together and leaves the original alone", () => {
  const original = glycine();
  const { pKa, coupling } = original.record.energetics;
  const shifted = original.withEnergies({ coupling, pKa: [pKa[0] - 2.3, pKa[1]] });
  expect(macroSteps(shifted).map(({ value }) => value)).toEqual([near(2.35), near(7.4)]);
  expect(populations(shifted, shifted.conditionsAt(7.4), 0.01).map(({ fraction }) => fraction)).toEqual([
    near(0.5),
    near(0.5),
  ]);
  expect(macroSteps(original)[1].value).toBeCloseTo(9.7, 3);
});

describe("for any energies", () => {
  const molecules = energyModels(0, 8).map(fromModel);
  const pH = fc.oneof(fc.constant(7.4), fc.double({ min: -2, max: 16, noNaN: true }));
  const check = (...parts) => fc.assert(fc.property(...parts), SEEDED);

  test("microstates, charges and sites tell the same story", async () => {
    await check(molecules, pH, (molecule, at) => {
      const all = populations(molecule, atPH(at), 0);
      expect(sum(all.map(({ fraction }) => fraction))).toBeCloseTo(1, 6);
      const mean = netCharge(molecule, atPH(at));
      expect(sum(all.map(({ fraction, microstate }) => fraction * microstate.charge))).toBeCloseTo(mean, 6);
      expect(
        sum(chargePopulations(molecule, atPH(at), 0).map(({ fraction, charge }) => fraction * charge)),
      ).toBeCloseTo(mean, 6);
      for (const { site, fractionProtonated } of sitePopulations(molecule, atPH(at))) {
        const holding = all.filter(({ microstate }) => microstate.state[site.index]);
        expect(sum(holding.map(({ fraction }) => fraction))).toBeCloseTo(fractionProtonated, 6);
      }
    });
  });

  test("the stored main forms are those of a full search", async () => {
    await check(energyModels(0, 14).map(fromModel), (molecule) => {
      const keys = (list) => list.map(({ microstate }) => microstate.key).sort();
      const searched = populations(molecule, atPH(7.4), 0).filter(({ fraction }) => fraction >= 0.01);
      expect(keys(populations(molecule, atPH(7.4), 0.01))).toEqual(keys(searched));
    });
  });

  test("a micro-pKa is the pH at which its two microstates are equally populated", async () => {
    await check(molecules, (molecule) => {
      const transitions = allTransitions(molecule);
      expect(transitions).toHaveLength(molecule.sites.length * 2 ** (molecule.sites.length - 1));
      for (const { protonated, deprotonated, microPKa } of transitions.slice(0, 40)) {
        if (microPKa < 0 || microPKa > 14) continue;
        expect(protonated.fractionAt(atPH(microPKa)) / deprotonated.fractionAt(atPH(microPKa))).toBeCloseTo(
          1,
          5,
        );
      }
    });
  });

  test("curves pass through the values at single points", async () => {
    await check(molecules, (molecule) => {
      const curves = new Curves(molecule, WATER, 0.7);
      expect([curves.pH.length, curves.pH[10], curves.pH[20]]).toEqual([21, 7, 14]);
      expect(curves.netCharge[10]).toBe(netCharge(molecule, atPH(7)));
      for (const { microstate, fractions } of curves.microstates({ minFraction: 0.01, limit: 32 })) {
        expect(fractions[10]).toBeCloseTo(microstate.fractionAt(atPH(7)), 12);
      }
    });
  });
});

test.each([
  [
    "a pH past the supported range",
    () => netCharge(glycine(), atPH(17)),
    "BAD_USER_INPUT",
    "pH must be from -2 to 16, but is 17.",
  ],
  [
    "a percentage as a fraction",
    () => populations(glycine(), atPH(7), 5),
    "BAD_USER_INPUT",
    "minFraction must be from 0 to 1",
  ],
  [
    "a reversed range",
    () => macroPKas(glycine(), { min: 9, max: 2 }),
    "BAD_USER_INPUT",
    "min (9) must not be above",
  ],
  ["a step of zero", () => new Curves(glycine(), WATER, 0), "BAD_USER_INPUT", "step must be above 0"],
  [
    "too fine a curve",
    () => new Curves(glycine(), WATER, 0.001),
    "LIMIT_EXCEEDED",
    "14001 points; the most is 1801",
  ],
  [
    "too long a list",
    () => listMicrostates(glycine(), { ...EVERY, limit: 5000 }),
    "LIMIT_EXCEEDED",
    "the most is 1024",
  ],
  [
    "all transitions of nine sites",
    () => allTransitions(fromModel(peptideModel("KKKKKKKKK"))),
    "LIMIT_EXCEEDED",
    "up to 8 sites",
  ],
])("%s is refused", (_, ask, code, message) => {
  expect(ask).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
});

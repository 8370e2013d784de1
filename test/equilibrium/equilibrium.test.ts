import * as fc from "fast-check";
import { activeSites } from "../../src/equilibrium/active-sites.js";
import { flipped, microPKa, protonCount } from "../../src/equilibrium/energy-model.js";
import { exactMacrostates } from "../../src/equilibrium/exact-sum.js";
import { allStates, likeliestStates } from "../../src/equilibrium/likeliest-states.js";
import { sampledMacrostates } from "../../src/equilibrium/sampled-sum.js";
import { solve } from "../../src/equilibrium/solve.js";
import { SiteSymmetry } from "../../src/equilibrium/symmetry.js";
import {
  macroPKas,
  macrostateFractions,
  meanProtons,
  pHWithMeanProtons,
} from "../../src/equilibrium/titration.js";
import { energyModels, modelOf, peptideModel, SEEDED } from "./models.js";

const logSumsOf = (model, solver = solve) => solver(model).map((macrostate) => macrostate.logSum);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const check = (...parts) => fc.assert(fc.property(...parts), SEEDED);

describe("the exact sum", () => {
  test("equals a sum over every state, one at a time", async () => {
    await check(energyModels(0, 8), (model) => {
      solve(model).forEach(({ logSum, occupancy }, protons) => {
        const states = allStates(model).filter(({ state }) => protonCount(state) === protons);
        const share = (some) => sum(some.map(({ logWeight }) => 10 ** (logWeight - logSum)));
        expect(share(states)).toBeCloseTo(1, 9);
        occupancy.forEach((held, site) =>
          expect(held).toBeCloseTo(share(states.filter(({ state }) => state[site])), 9),
        );
      });
    });
  });

  test("gives the statistical factors of 20 equal, independent sites", () => {
    const steps = macroPKas(logSumsOf(modelOf(new Array(20).fill(7), () => 0)));
    steps.forEach((pKa, k) => expect(pKa).toBeCloseTo(7 + Math.log10((20 - k) / (k + 1)), 8));
  });

  test("does not overflow on extreme energies", () => {
    expect(macroPKas(logSumsOf(modelOf([400, 200, -300], () => 0)))).toEqual([400, 200, -300]);
  });
});

describe("titration", () => {
  const pH = fc.double({ min: -2, max: 16, noNaN: true });

  test("macrostate fractions sum to 1", async () => {
    await check(energyModels(0, 9), pH, (model, at) => {
      expect(sum(macrostateFractions(logSumsOf(model), at))).toBeCloseTo(1, 12);
    });
  });

  test("protons never rise with pH", async () => {
    await check(energyModels(0, 9), pH, pH, (model, a, b) => {
      const logSums = logSumsOf(model);
      const protonsAt = (value) => meanProtons(macrostateFractions(logSums, value));
      expect(protonsAt(Math.max(a, b))).toBeLessThanOrEqual(protonsAt(Math.min(a, b)) + 1e-12);
    });
  });

  test("two protons cost the same in either order", async () => {
    await check(energyModels(2, 8), (model) => {
      for (const { state } of allStates(model).filter(({ state }) => state[0] && state[1])) {
        const path = (a, b) => microPKa(model, state, a) + microPKa(model, flipped(state, a), b);
        expect(path(0, 1)).toBeCloseTo(path(1, 0), 9);
      }
    });
  });

  test("the middle form of a diprotic molecule peaks halfway between its steps, however far apart", () => {
    expect(pHWithMeanProtons([0, 30, 10], 1, { min: -2, max: 16 })).toBeCloseTo(5, 5);
  });
});

describe("the sampled sum", () => {
  test.each(["KKKKKKKKKKKKKKKKKK", "DEDEDKKYCEDKYEEDKC", "HRDKHEYRKDHC", "HHHHHHHHH"])(
    "agrees with the exact sum for %s",
    (sequence) => {
      const model = peptideModel(sequence);
      const exact = exactMacrostates(model);
      const sampled = sampledMacrostates(model);
      const exactSteps = macroPKas(exact.map(({ logSum }) => logSum));
      macroPKas(sampled.map(({ logSum }) => logSum)).forEach((pKa, step) => {
        expect(Math.abs(pKa - exactSteps[step])).toBeLessThan(0.03);
      });
      const errors = sampled.flatMap(({ occupancy }, k) =>
        occupancy.map((held, site) => held - exact[k].occupancy[site]),
      );
      expect(Math.sqrt(sum(errors.map((error) => error ** 2)) / errors.length)).toBeLessThan(0.025);
    },
  );

  test("gives the known ladder of 60 sites that all repel alike, the same each time", () => {
    const model = modelOf(new Array(60).fill(9), () => 0.05);
    macroPKas(logSumsOf(model)).forEach((pKa, k) => {
      expect(pKa).toBeCloseTo(9 - 0.05 * k + Math.log10((60 - k) / (k + 1)), 6);
    });
    const peptide = peptideModel("HRDKHEYRKDHCKKDDEE");
    expect(solve(peptide)).toEqual(solve(peptide));
  });
});

describe("freezing sites", () => {
  test("keeps every macro-pKa from -2 to 16", async () => {
    await fc.assert(
      fc.property(energyModels(1, 12), (model) => {
        const { sites, prevailing, model: active } = activeSites(model);
        const frozenProtons = protonCount(prevailing.filter((_, site) => !sites.includes(site)));
        const kept = macroPKas(logSumsOf(active));
        macroPKas(logSumsOf(model)).forEach((pKa, step) => {
          if (pKa > -2 && pKa < 16) expect(Math.abs(kept[step - frozenProtons] - pKa)).toBeLessThan(0.01);
        });
      }),
      { ...SEEDED, numRuns: 400 },
    );
  });

  test("keeps tautomer partners whose own pKa values are far out of range", () => {
    const amidineBesideAlkane = modelOf([30, 29.5, 50], (i, j) => (j === 1 ? 40 : 0));
    expect(activeSites(amidineBesideAlkane).sites).toEqual([0, 1]);
  });

  test("stays exact for 20 sites in range, and says when that cost sites beyond it", () => {
    const { sites, narrowed } = activeSites(modelOf([...new Array(20).fill(7), 16.5, 16.5], () => 0));
    expect([sites.length, narrowed]).toEqual([20, true]);
    expect(activeSites(modelOf(new Array(21).fill(7), () => 0)).sites).toHaveLength(21);
  });
});

describe("the likeliest states", () => {
  test("are the best of all states", async () => {
    await check(energyModels(1, 11), (model) => {
      const every = allStates(model).sort((a, b) => b.logWeight - a.logWeight);
      likeliestStates(model, { width: () => 128, depth: 9 }).forEach((found, protons) => {
        const level = every.filter(({ state }) => protonCount(state) === protons);
        const likely = level.filter(({ logWeight }) => logWeight > level[0].logWeight - 4).slice(0, 50);
        likely.forEach(({ logWeight }, rank) => expect(found[rank].logWeight).toBeCloseTo(logWeight, 9));
      });
    });
  });
});

describe("symmetry", () => {
  const ring = (n) => (i, j) => Math.min(Math.abs(i - j), n - Math.abs(i - j));
  const pairs = (i, j) => (i >> 1 === j >> 1 ? 2 : 7);

  test.each([
    ["six sites on a ring", 6, ring(6), 13],
    ["eight sites on a ring", 8, ring(8), 30],
    ["two pairs, as in EDTA", 4, pairs, 6],
    ["four sites on one atom", 4, () => 2, 5],
  ])("counts the microstates of %s, each with its weight", (_, n, distance, microstates) => {
    const symmetry = new SiteSymmetry(new Array(n).fill(0), distance);
    const groups = new Map();
    for (const { state } of allStates(modelOf(new Array(n).fill(0), () => 0))) {
      groups.set(symmetry.keyOf(state), [...(groups.get(symmetry.keyOf(state)) ?? []), state]);
    }
    expect(groups.size).toBe(microstates);
    for (const states of groups.values()) {
      for (const state of states) expect(symmetry.multiplicityOf(state)).toBe(states.length);
    }
  });
});

import * as fc from "fast-check";
import { fitEnergies } from "../../src/correction/fit-energies.js";
import { macroSteps } from "../../src/prediction/views/macro-step.js";
import { acid, base, glycine, imidazole, piperazine, predictionOf } from "../prediction/known-energies.js";

/** `shifts` are for the steps in ascending order. */
function corrected(molecule, shifts, measured = shifts.map(() => true)) {
  const targets = macroSteps(molecule).map(({ site, toCharge }, step) => ({
    protons: toCharge - molecule.record.energetics.bareCharge,
    site: site.index,
    shift: shifts[step],
    isMeasured: measured[step],
  }));
  return molecule.withEnergies(fitEnergies(molecule.system, targets));
}

const valuesOf = (molecule) => macroSteps(molecule).map(({ value }) => value);
const closeTo = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const moved = (molecule, shifts) => valuesOf(molecule).map((value, step) => value + shifts[step]);

test.each([
  ["glycine", glycine],
  ["piperazine", piperazine],
  ["imidazole", imidazole],
])("each value of %s moves by its own shift", (_, make) => {
  expect(valuesOf(corrected(make(), [1.2, -0.4]))).toEqual(closeTo(moved(make(), [1.2, -0.4])));
});

test("separate sites move, and their coupling stays", () => {
  const { pKa, coupling } = corrected(glycine(), [1, -0.5]).record.energetics;
  expect([...pKa, coupling[0][1]]).toEqual(closeTo([9.2, 5.4, 2.05]));
});

test("equivalent sites stay equivalent", () => {
  const { pKa } = corrected(piperazine(), [1, -0.5]).record.energetics;
  expect(pKa[0]).toBe(pKa[1]);
});

test("two sites can change places", () => {
  const molecule = corrected(predictionOf([base(8), base(6)]), [3.5, 0]);
  expect(macroSteps(molecule).map(({ site }) => site.index)).toEqual([0, 1]);
  expect(valuesOf(molecule)).toEqual(closeTo([8, 9.5], 1));
});

test("an estimate makes way for a measurement, which keeps its step", () => {
  const molecule = corrected(predictionOf([base(8), base(6)]), [3, 0], [true, false]);
  expect(valuesOf(molecule)).toEqual(closeTo([9, 9.6], 1));
});

test("two values of unequal tautomers can come closer, and the tautomers keep their ratio", () => {
  const molecule = predictionOf(
    [acid(14.4, { sharing: "ring" }), base(14.2, { sharing: "ring" })],
    () => 7.5,
  );
  const result = corrected(molecule, [0.3, -0.8]);
  expect(valuesOf(result)).toEqual(closeTo(moved(molecule, [0.3, -0.8])));
  expect(result.record.energetics.pKa[0] - result.record.energetics.pKa[1]).toBeCloseTo(0.2, 9);
});

test("the values of two nearly equal sites can come closer", () => {
  const molecule = predictionOf([base(9.6), base(9.3)], () => 3.5);
  expect(valuesOf(corrected(molecule, [0.8, -0.8]))).toEqual(closeTo(moved(molecule, [0.8, -0.8])));
});

test("where symmetry forbids meeting every target, measured ones are met", () => {
  const triacid = predictionOf(Array(3).fill(acid(5, { symmetryClass: 0 })), () => 0.5);
  const [first, , third] = valuesOf(corrected(triacid, [-0.5, 0.3, 0], [true, false, true]));
  expect([first, third]).toEqual(closeTo([valuesOf(triacid)[0] - 0.5, valuesOf(triacid)[2]], 1));
});

test("a molecule too large to refine still comes close", () => {
  const molecule = predictionOf(Array.from({ length: 11 }, (_, site) => acid(1 + 1.1 * site)));
  const shifts = macroSteps(molecule).map((_, step) => (step === 4 ? 0.3 : 0));
  expect(valuesOf(corrected(molecule, shifts))).toEqual(closeTo(moved(molecule, shifts), 1));
});

test("any values that some energies give are reached, and the original is untouched", async () => {
  const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
  const sites = fc.array(fc.tuple(between(6, 11), between(-1, 1)), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.property(sites, between(0, 1), (pairs, coupling) => {
      const make = (part) =>
        predictionOf(
          pairs.map(([pKa, shift]) => base(pKa + part * shift)),
          () => coupling,
        );
      const [molecule, wanted] = [make(0), valuesOf(make(1))];
      const shifts = valuesOf(molecule).map((value, step) => wanted[step] - value);
      expect(valuesOf(corrected(molecule, shifts))).toEqual(closeTo(wanted));
      expect(molecule.record).toEqual(make(0).record);
    }),
    { seed: 1 },
  );
});

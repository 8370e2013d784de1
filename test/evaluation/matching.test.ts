import * as fc from "fast-check";
import { Matching, matchInOrder, matchMolecule } from "../../src/evaluation/matching.js";

const steps = (...values: number[]) => values.map((pKa) => ({ pKa }));
const values = (pairs) => pairs.map(({ measured, predicted }) => [measured.pKa, predicted.pKa]);

/** The least error over every subset of the longer list that is as long as the shorter. */
function bruteForce(first: number[], second: number[]): number {
  const [few, many] = [first, second]
    .map((list) => list.toSorted((a, b) => a - b))
    .sort((a, b) => a.length - b.length);
  let least = Infinity;
  for (let subset = 0; subset < 2 ** many.length; subset++) {
    const chosen = many.filter((_, position) => (subset >> position) & 1);
    if (chosen.length !== few.length) continue;
    least = Math.min(
      least,
      chosen.reduce((sum, value, position) => sum + Math.abs(value - few[position]), 0),
    );
  }
  return least;
}

test("order-preserving matching finds the least error that brute force finds", async () => {
  const list = fc.array(
    fc.integer({ min: 0, max: 140 }).map((tenths) => tenths / 10),
    { maxLength: 8 },
  );
  await fc.assert(
    fc.property(list, list, (measured, predicted) => {
      const pairs = matchInOrder(steps(...measured), steps(...predicted));
      for (const side of ["measured", "predicted"] as const) {
        const used = pairs.map((pair) => pair[side]);
        expect(new Set(used).size).toBe(Math.min(measured.length, predicted.length));
        expect(used).toEqual(used.toSorted((a, b) => a.pKa - b.pKa));
      }
      const error = values(pairs).reduce((sum, [a, b]) => sum + Math.abs(a - b), 0);
      expect(error).toBeCloseTo(bruteForce(measured, predicted), 9);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("one prediction does not serve two measurements", () => {
  expect(values(matchMolecule(steps(4, 5), steps(4.6, 9), Matching.ORDER_PRESERVING))).toEqual([
    [4, 4.6],
    [5, 9],
  ]);
});

test("a prediction that no titration could see takes no part in ordered matching", () => {
  expect(values(matchMolecule(steps(4.7, 9), steps(-6, 4.5), Matching.ORDER_PRESERVING))).toEqual([
    [4.7, 4.5],
  ]);
  expect(values(matchMolecule(steps(13.5), steps(14.5), Matching.ORDER_PRESERVING))).toEqual([[13.5, 14.5]]);
});

test("a charge step is scored even when it is out of range and another value is nearer", () => {
  const predicted = [
    { pKa: -1, fromCharge: 1 },
    { pKa: 3.1, fromCharge: 0 },
  ];
  expect(values(matchMolecule([{ pKa: 3, fromCharge: 1 }], predicted))).toEqual([[3, -1]]);
  expect(matchMolecule([{ pKa: 3, fromCharge: 2 }], predicted)).toEqual([]);
});

test("a measurement with no step takes a prediction that is left, unless charge steps were asked for", () => {
  const measured = [{ pKa: 6, fromCharge: 1 }, { pKa: 7 }];
  const predicted = [
    { pKa: 7, fromCharge: 1 },
    { pKa: 10, fromCharge: 0 },
  ];
  expect(values(matchMolecule(measured, predicted))).toEqual([
    [6, 7],
    [7, 10],
  ]);
  expect(values(matchMolecule(measured, predicted, Matching.CHARGE_STEP))).toEqual([[6, 7]]);
});

test("FIRST takes the same prediction whatever was measured", () => {
  for (const pKa of [2, 7, 12]) {
    expect(values(matchMolecule(steps(pKa), steps(2, 8.5, 12), Matching.FIRST))).toEqual([[pKa, 8.5]]);
  }
});

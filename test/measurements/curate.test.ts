import * as fc from "fast-check";
import { curate } from "../../src/measurements/curate.js";

/** Structures here are a letter for the parent and any number of signs for the charge. */
function standardise(structure: string) {
  if (structure === "?") throw Object.assign(new Error("Not a structure."), { code: "INVALID_STRUCTURE" });
  const charge = structure.split("+").length - structure.split("-").length;
  return { parent: { inchiKey: structure[0], smiles: structure[0] }, callerAtoms: [2, 0, 1], charge };
}

const rowsOf = (values: number[], extra = {}) => values.map((pKa) => ({ structure: "A", pKa, ...extra }));
const kept = (rows) => curate(rows, standardise).measurements.map(({ pKa }) => +pKa.toFixed(3));
const dropped = (rows) => curate(rows, standardise).dropped.map(({ row, reason }) => [row.pKa, reason]);

test("repeats of one parent are averaged and keep their rows", () => {
  const rows = [
    { structure: "A", pKa: 4 },
    { structure: "B", pKa: 4 },
    { structure: "A-", pKa: 4.5 },
  ];
  expect(curate(rows, standardise).measurements).toMatchObject([
    { parent: { inchiKey: "A" }, pKa: 4.25, rows: [rows[0], rows[2]] },
    { parent: { inchiKey: "B" }, pKa: 4, rows: [rows[1]] },
  ]);
});

test("the steps of a polyprotic molecule stay apart, with or without labels", () => {
  expect(kept(rowsOf([6.4, 3.1, 4.8, 3.2, 4.7]))).toEqual([3.15, 4.75, 6.4]);
  expect(kept(rowsOf([4.5, 5.1]))).toEqual([4.5, 5.1]);
  expect(kept([...rowsOf([4.5], { fromCharge: 0 }), ...rowsOf([4.6], { fromCharge: 1 })])).toEqual([
    4.5, 4.6,
  ]);
  expect(kept([...rowsOf([4.5], { kind: "acid" }), ...rowsOf([4.6], { kind: "base" })])).toEqual([4.5, 4.6]);
  expect(kept([...rowsOf([4.5], { atomIndex: 0 }), ...rowsOf([4.6], { atomIndex: 1 })])).toEqual([4.5, 4.6]);
  expect(kept(rowsOf([4.5, 4.6], { fields: [] }))).toEqual([4.5, 4.6]);
});

test("a much-measured step does not make the molecule's other step an outlier", () => {
  expect(kept(rowsOf([2.3, 2.3, 2.3, 2.3, 2.3, 2.3, 2.3, 9.8]))).toEqual([2.3, 9.8]);
});

test("a value with no step joins a stated step that it is close to", () => {
  const { measurements } = curate([...rowsOf([4], { fromCharge: 0 }), ...rowsOf([4.5, 9])], standardise);
  expect(measurements).toMatchObject([
    { pKa: 4.25, fromCharge: 0 },
    { pKa: 9, fromCharge: undefined },
  ]);
});

test("a repeat beyond two standard deviations is dropped and reported", () => {
  const rows = rowsOf([4.7, 4.7, 4.8, 4.8, 4.7, 4.8, 5.5], { fromCharge: 0 });
  expect(kept(rows)).toEqual([4.75]);
  expect(curate(rows, standardise).dropped).toEqual([
    {
      row: rows[6],
      reason: "OUTLIER",
      message: "5.5 is more than two standard deviations from the mean (4.86) of the 7 values for this step.",
    },
  ]);
});

test("a gross error is not averaged in just because there are few repeats", () => {
  expect(dropped(rowsOf([10, 9.9, 3.1], { fromCharge: 0 }))).toEqual([[3.1, "OUTLIER"]]);
  expect(dropped(rowsOf([10, 3.1], { fromCharge: 0 }))).toEqual([
    [10, "OUTLIER"],
    [3.1, "OUTLIER"],
  ]);
});

test("drawn forms give the step, and the caller's atom becomes the parent's", () => {
  const row = { structure: "A", pKa: 5, atomIndex: 2, protonated: ["?", "A++"], deprotonated: ["A+"] };
  expect(curate([row], standardise).measurements).toMatchObject([{ fromCharge: 2, parentAtom: 0 }]);
});

test("each unusable row is reported with its reason", () => {
  const rows = [
    { structure: "?", pKa: 1 },
    { structure: "A", pKa: 476 },
    { structure: "A", pKa: 3, protonated: ["A"], deprotonated: ["A+"] },
    { structure: "A", pKa: 4, atomIndex: 3 },
  ];
  expect(dropped(rows)).toEqual([
    [1, "BAD_STRUCTURE"],
    [476, "BAD_VALUE"],
    [3, "BAD_STEP"],
    [4, "BAD_ATOM"],
  ]);
});

test("a fault in the standardiser is not passed off as bad data", () => {
  expect(() => curate(rowsOf([1]), () => JSON.parse("{"))).toThrow(SyntaxError);
});

test("every row is accounted for exactly once, and row order changes no value", async () => {
  const row = fc.record({
    structure: fc.constantFrom("A", "A+", "B", "?"),
    pKa: fc.integer({ min: 30, max: 70 }).map((tenths) => tenths / 10),
    fromCharge: fc.constantFrom(undefined, 0, 1),
  });
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 30, size: "max" }), (rows) => {
      const result = curate(rows, standardise);
      const seen = [
        ...result.measurements.flatMap((each) => each.rows),
        ...result.dropped.map((each) => each.row),
      ];
      expect(seen.map((each) => rows.indexOf(each)).sort((a, b) => a - b)).toEqual([...rows.keys()]);
      const sorted = (list) =>
        curate(list, standardise)
          .measurements.map(({ pKa }) => pKa.toFixed(7))
          .sort();
      expect(sorted(rows.toReversed())).toEqual(sorted(rows));
    }),
    { seed: 1, numRuns: 300 },
  );
});

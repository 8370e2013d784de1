import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { assignSteps } from "../../training/labels/assign-steps.js";
import { calibrate, Z_90 } from "../../training/labels/calibrate.js";
import { skeletonOf } from "../../training/labels/skeleton.js";
import { calibrated } from "../../src/ml/network/uncertainty.js";

beforeAll(loadRDKit);

describe("a skeleton, which keeps benchmark molecules out of training,", () => {
  const skeleton = (smiles: string) => skeletonOf(standardise(smiles).parent);

  test.each([
    ["C[C@H](N)C(=O)O", "C[C@@H]([NH3+])C(=O)[O-]"],
    ["OCC(O)C=O", "OCC(=O)CO"],
    ["CC=CCN", "C=CCCN.Cl"],
  ])("is the same for %s and %s", (first, second) => expect(skeleton(first)).toBe(skeleton(second)));

  test.each([
    ["Cc1ccccn1", "Cc1cccnc1"],
    ["c1ccncc1", "C1CCNCC1"],
  ])("differs for %s and %s", (first, second) => expect(skeleton(first)).not.toBe(skeleton(second)));
});

describe("assigning steps", () => {
  const ladder = [
    { pKa: 9.5, fromCharge: 0 },
    { pKa: 4.5, fromCharge: 1 },
    { pKa: 3.5, fromCharge: 2 },
  ];
  const assigned = (...values) =>
    assignSteps(
      values.map((value) => ({ rows: [{ source: "chembl26.sdf.gz" }], ...value })),
      ladder,
    ).map(({ value, step }) => [value.pKa, step.fromCharge]);

  test("gives a value the one step that is near it", () =>
    expect(assigned({ pKa: 8.8 })).toEqual([[8.8, 0]]));
  test("marks a value that two steps could claim", () => {
    expect(assignSteps([{ pKa: 4.1, rows: [] }], ladder)).toMatchObject([
      { step: ladder[1], isAmbiguous: true },
    ]);
  });
  test("drops a value whose stated step is plainly another's", () =>
    expect(assigned({ pKa: 9.4, fromCharge: 1 })).toEqual([]));
  test("drops a value that fits no step", () => expect(assigned({ pKa: 14 })).toEqual([]));
  test("keeps a stated step", () => expect(assigned({ pKa: 4.4, fromCharge: 2 })).toEqual([[4.4, 2]]));
  test("keeps close values in order", () => {
    expect(assigned({ pKa: 4.0 }, { pKa: 4.8 }).sort()).toEqual([
      [4.0, 2],
      [4.8, 1],
    ]);
  });
});

test("calibration finds the estimate that explains the errors, and covers 90% of them", () => {
  const residuals = Array.from({ length: 1000 }, (_, index) => {
    const scale = 0.2 + (index % 5) * 0.3;
    return {
      error: scale * Math.log((index + 1) / 1001),
      variances: { ensemble: index % 7, expected: scale ** 2 },
    };
  });
  const calibration = calibrate(residuals);
  const covered = residuals.filter(
    ({ error, variances }) => Math.abs(error) <= Z_90 * calibrated(variances, calibration),
  );
  expect(calibration.expected).toBeGreaterThan(10 * calibration.ensemble);
  expect(covered.length / residuals.length).toBeCloseTo(0.9, 1);
});

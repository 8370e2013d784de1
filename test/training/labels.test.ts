import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { assignSteps } from "../../training/labels/assign-steps.js";
import { calibrate, sigmaOf, Z_90 } from "../../training/labels/calibrate.js";
import { loadBenchmarks } from "../../training/labels/benchmark-skeletons.js";
import { skeletonOf } from "../../training/labels/skeleton.js";
import { parseLadder, textbookLabels } from "../../training/labels/textbook.js";
import { trimmed } from "../../training/labels/trim.js";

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

test("training stops if a benchmark file is missing", async () => {
  const folder = mkdtempSync(join(tmpdir(), "protomer-"));
  mkdirSync(join(folder, "benchmarks"));
  await expect(loadBenchmarks(folder)).rejects.toThrow("novartis.sdf");
  rmSync(folder, { recursive: true });
});

describe("the textbook", () => {
  test("bounds the steps on either side of a whole ladder", () => {
    const { parent } = standardise("NCCN");
    const labels = textbookLabels({ parent, ...parseLadder("+1:9.9", "8..12") });
    expect(
      labels.map(({ above, value, bound }) => [above[0] + parent.bareCharge, Math.round(value), bound]),
    ).toEqual([
      [1, 10, 0],
      [2, 8, -1],
    ]);
  });
  test("refuses a ladder that skips a charge", () =>
    expect(() => parseLadder("+1:2 -1:9", "")).toThrow("no ladder"));
});

test("trimming freezes the unlikely sites and keeps the charge of the rest", () => {
  const { parent } = standardise("NCC(O)C(O)C(O)C(=O)O");
  const { sites, bareCharge } = trimmed(parent, 2);
  expect(sites.map(({ group }) => group).sort()).toEqual(["carboxylic acid", "primary amine"]);
  expect(bareCharge).toBe(-1);
  expect(trimmed(parent, 1)).toBeUndefined();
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
  test.each([
    [{ verdict: "wrong" }, 9.4, []],
    [{ verdict: "right", fromCharge: 0 }, 14, [0]],
    [{ verdict: "step", fromCharge: 2 }, 4.4, [2]],
    [{ verdict: "unsure" }, 9.4, [0]],
  ])("follows the verdict %j on %d", (verdict, pKa, steps) => {
    expect(
      assignSteps([{ pKa, rows: [] }], ladder, () => verdict).map(({ step }) => step.fromCharge),
    ).toEqual(steps);
  });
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
  const covered = residuals.filter((row) => Math.abs(row.error) <= Z_90 * sigmaOf(row, calibration));
  expect(calibration.expected).toBeGreaterThan(10 * calibration.ensemble);
  expect(covered.length / residuals.length).toBeCloseTo(0.9, 1);
});

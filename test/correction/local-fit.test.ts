import * as fc from "fast-check";
import { localFit, shrunkLine } from "../../src/correction/local-fit.js";
import { SETTINGS } from "../../src/correction/settings.js";

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const points = fc.array(
  fc.record({ raw: between(2, 12), measured: between(2, 12), weight: between(0.1, 1) }),
  {
    minLength: 1,
    maxLength: 12,
  },
);
const missing = (misses) => misses.map((miss) => ({ raw: 7, measured: 7 + miss, weight: 1 }));

test("without penalties it is the weighted least-squares line", async () => {
  const free = { ...SETTINGS, offsetRidge: 0, slopeRidge: 1e-12 };
  await fc.assert(
    fc.property(points, (some) => {
      const { a, b } = shrunkLine(some, free);
      for (const factor of [() => 1, (raw) => raw]) {
        const terms = some.map(
          ({ raw, measured, weight }) => weight * factor(raw) * (a * raw + b - measured),
        );
        expect(terms.reduce((sum, term) => sum + term)).toBeCloseTo(0, 6);
      }
    }),
    { seed: 1 },
  );
});

test("a miss that all neighbours share is followed part of the way, and never past it", async () => {
  await fc.assert(
    fc.property(points, fc.constantFrom(-6, -0.5, 1, 6), (some, miss) => {
      const { a, b } = localFit(
        some.map((point) => ({ ...point, measured: point.raw + miss })),
        SETTINGS,
      );
      expect(a).toBeCloseTo(1, 9);
      expect(b / miss).toBeGreaterThan(0);
      expect(b / miss).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});

test("starts with five neighbours, and adds more until the RMSD stops falling", () => {
  expect(localFit(missing([1, 0.8, 1.2, 0.9, 1.1, 1, 1, 3, 1]), SETTINGS).count).toBe(7);
  expect(localFit(missing([1, 1, 1, 1, 3, -3]), SETTINGS).count).toBe(5);
});

test("there is no fit without neighbours, or with ones that disagree", () => {
  expect(localFit([], SETTINGS)).toBeUndefined();
  expect(localFit(missing([3, -3, 3, -3]), SETTINGS)).toBeUndefined();
});

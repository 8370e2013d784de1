import { join } from "node:path";
import { ALL_SETS } from "../../src/evaluation/public-sets.js";
import { DatasetPuller } from "../../src/evaluation/pull.js";
import { score } from "../../src/evaluation/statistics.js";
import { readMeasurements } from "../../src/formats/measurements/read-measurements.js";
import { startApi } from "../support/api.js";
import { ACCURACY_BOUNDS, FALLEN_SHORT } from "./accuracy-bounds.js";
import { describeWithPublicData, PUBLIC_DATA } from "./public-data.js";

/** The bounds have two decimals, and processors differ in the last bits of a float32 sum. */
const ROUNDING = 0.006;

describeWithPublicData("the public sets", () => {
  let api;
  const evaluate = async (dataset, method = "GNN") =>
    (
      await api.query(
        `query ($input: EvaluationInput!) { evaluate(input: $input) { count unmatched surplus trainedOn rmse mae } }`,
        { input: { dataset, method } },
      )
    ).evaluate;

  beforeAll(async () => {
    api = await startApi();
    const puller = new DatasetPuller(api.store.datasets, api.predictor.pool, PUBLIC_DATA);
    for (const set of ALL_SETS) await puller.pull(set);
  }, 300_000);

  test("have their published sizes", async () => {
    const { datasets } = await api.query("{ datasets { name size } }");
    expect(Object.fromEntries(datasets.map(({ name, size }) => [name, size]))).toEqual({
      novartis: 280,
      literature: 123,
      sampl6: 31,
      sampl7: 20,
      sampl8: 24,
      eurosampl: 35,
      expansionrx: 2270,
      chembl32: 2753,
      sampl7_logd: 22,
      sampl7_logp: 22,
      sampl6_logp: 11,
      martel: 707,
    });
  });

  test("the null model scores on euroSAMPL as published", async () => {
    expect(await evaluate("euroSAMPL", "NULL_MODEL")).toMatchObject({
      count: 35,
      rmse: expect.closeTo(2.444, 3),
      mae: expect.closeTo(2.142, 3),
    });
  });

  test.each([
    ["novartis.sdf", 1.166],
    ["literature.sdf", 0.865],
  ])("the Marvin values in %s score %d, as published", async (file, rmse) => {
    const comparisons = [];
    for await (const { pKa, fields } of readMeasurements(join(PUBLIC_DATA, "benchmarks", file))) {
      comparisons.push({ measured: pKa, predicted: Number(new Map(fields).get("marvin_pKa")) });
    }
    expect(score(comparisons).rmse).toBeCloseTo(rmse, 3);
  });

  test.each([
    ["novartis", 1.755],
    ["literature", 1.222],
  ])("the forest scores on %s as docs/evaluation.md says", async (dataset, rmse) => {
    expect(await evaluate(dataset, "RANDOM_FOREST")).toMatchObject({
      trainedOn: 0,
      rmse: expect.closeTo(rmse, 2),
    });
  });

  async function expectWithin(name, bounds) {
    const found = await evaluate(name);
    expect(found.trainedOn).toBe(0);
    expect(found.rmse).toBeLessThanOrEqual(bounds.rmse + ROUNDING);
    expect(found.mae).toBeLessThanOrEqual(bounds.mae + ROUNDING);
    // Otherwise a model could pass by leaving out hard values, or by inventing values.
    expect(found.unmatched).toBeLessThanOrEqual(bounds.unmatched);
    expect(found.surplus).toBeLessThanOrEqual(bounds.surplus);
  }

  for (const { name } of ALL_SETS) {
    const title = `the network does as well on ${name} as the bounds demand`;
    const check = () => expectWithin(name, ACCURACY_BOUNDS[name]);
    if (name in FALLEN_SHORT) {
      test.failing(title, check);
      test(`the network falls no further short on ${name}`, () => expectWithin(name, FALLEN_SHORT[name]));
    } else test(title, check);
  }
});

/** Prints the tables of docs/carbon-acids.md. */
import { createHash } from "node:crypto";
import { quantile, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { bootstrap, score } from "#src/evaluation/statistics.js";
import { SiteClass } from "#src/spectrum/model/sites.js";
import { scaffoldOf, skeletonOf } from "../labels/skeleton.js";
import { type AcceptedSeries, readAcceptedSeries, virtualExamples } from "./aibl-augmentation.js";
import { seriesOf } from "./aibl-series.js";
import { type Example, type MeasuredExample, loadExamples } from "./examples.js";
import { type Outcome, fit, outcomeOf, ridgeOf } from "./fit.js";
import { printTable } from "./table.js";

const FOLDS = 10;
const SCRAMBLES = 20;
const SEED = 1;

interface Split {
  readonly training: readonly Example[];
  readonly test: readonly Example[];
}

function splitsBy(examples: readonly Example[], groupOf: (example: Example) => unknown): Split[] {
  const groups = examples.map(groupOf);
  return [...new Set(groups)].map((group) => ({
    training: examples.filter((_, index) => groups[index] !== group),
    test: examples.filter((_, index) => groups[index] === group),
  }));
}

const scaffoldFold = ({ parent }: Example): number =>
  createHash("sha256")
    .update(`fold ${scaffoldOf(parent) ?? skeletonOf(parent)}`)
    .digest()
    .readUInt32BE() % FOLDS;

/** Outside the AIBL series, a series is all compounds with the same groups on the C-H. */
const seriesName = ({ site }: Example): string => seriesOf(site)?.name ?? site.group;

/** The virtual labels are derived anew for each split, so that no test value reaches the fit through them. */
function outcomesOf(splits: readonly Split[], added: readonly AcceptedSeries[] = []): Outcome[] {
  return splits.flatMap(({ training, test }) => {
    const virtual = added.flatMap((series) => virtualExamples(series, training));
    const coefficients = fit([...training, ...virtual], ridgeOf(training[0].site.siteClass));
    return test.map((example) => outcomeOf(example, coefficients));
  });
}

const rmseOf = (outcomes: Parameters<typeof score>[0]): string => score(outcomes).rmse.toFixed(2);
const inDomain = (outcomes: readonly Outcome[]): Outcome[] => outcomes.filter(({ isInDomain }) => isInDomain);
const byNetwork = (examples: readonly MeasuredExample[]) =>
  examples.map(({ pKa, networkPKa }) => ({ measured: pKa, predicted: networkPKa }));

async function networkScore(examples: readonly MeasuredExample[]): Promise<string> {
  const comparisons = byNetwork(examples);
  const { rmse } = await bootstrap(
    comparisons.map((comparison) => [comparison]),
    SEED,
  );
  return `${rmseOf(comparisons)} (${rmse.low.toFixed(2)} to ${rmse.high.toFixed(2)})`;
}

function scrambled({ training, test }: Split, shuffle: ReturnType<typeof shuffler>): Split {
  const values = shuffle(training.map(({ pKa }) => pKa));
  return { training: training.map((example, index) => ({ ...example, pKa: values[index] })), test };
}

/** How far the change in RMSE could be chance: the two models are scored on the same resampled values. */
function changeInterval(before: readonly Outcome[], after: readonly Outcome[]): string {
  const random = randomLcg(SEED);
  const changes = Array.from({ length: 1000 }, () => {
    const drawn = before.map(() => Math.floor(random() * before.length));
    const [from, to] = [before, after].map((outcomes) => score(drawn.map((index) => outcomes[index])).rmse);
    return to - from;
  });
  return [0.05, 0.95].map((share) => quantile(changes, share)!.toFixed(2)).join(" to ");
}

async function printCarbonAcids(
  training: MeasuredExample[],
  test: MeasuredExample[],
  accepted: AcceptedSeries[],
): Promise<void> {
  const schemes = Object.entries({
    "held out": [{ training, test }],
    "by scaffold": splitsBy(training, scaffoldFold),
    "by series": splitsBy(training, seriesName),
  });
  const stages = schemes.map(([, splits]) =>
    [0, ...accepted.keys()].map((_, count) => outcomesOf(splits, accepted.slice(0, count))),
  );
  const names = [
    "measured only",
    ...accepted.map((series) => `+ ${virtualExamples(series, training).length} ${series.name}`),
  ];
  const shuffle = shuffler(randomLcg(SEED));
  const rmseOnly = (name: string, cells: readonly string[]): string[] => [
    name,
    ...schemes.flatMap((_, index) => [cells[index] ?? "", ""]),
  ];

  printTable(
    [
      "training set",
      ...schemes.flatMap(([name], index) => [`${name}: RMSE`, `in domain, of ${stages[index][0].length}`]),
    ],
    [
      ...names.map((name, stage) => [
        name,
        ...stages.flatMap((outcomes) => [rmseOf(outcomes[stage]), inDomain(outcomes[stage]).length]),
      ]),
      rmseOnly(
        "change in RMSE, 90% interval",
        stages.map((outcomes) => changeInterval(outcomes[0], outcomes.at(-1)!)),
      ),
      rmseOnly(
        "values scrambled",
        schemes.map(([, splits]) => {
          const rounds = Math.ceil(SCRAMBLES / splits.length);
          return rmseOf(
            outcomesOf(
              Array.from({ length: rounds }, () => splits.map((split) => scrambled(split, shuffle))).flat(),
            ),
          );
        }),
      ),
      rmseOnly(
        "no fit: the round values alone",
        [test, training, training].map((examples) =>
          rmseOf(examples.map(({ pKa, site }) => ({ measured: pKa, predicted: site.typicalPKa }))),
        ),
      ),
      rmseOnly("the network", [await networkScore(test)]),
    ],
  );
}

/** The network must be one that has not seen the held-out values. */
export async function validate(workFolder: string, networkPath: string): Promise<void> {
  const [training, heldOut] = [
    await loadExamples(workFolder, "training", { networkPath }),
    await loadExamples(workFolder, "held out", { networkPath }),
  ];
  const ofClass = (siteClass: SiteClass): MeasuredExample[][] =>
    [training, heldOut].map((examples) => examples.filter(({ site }) => site.siteClass === siteClass));
  const accepted = await readAcceptedSeries(workFolder);

  printTable(
    ["class", "fitted", "held out", "RMSE", "in domain", "RMSE in domain", "network's RMSE"],
    Object.values(SiteClass).map((siteClass) => {
      const [training, test] = ofClass(siteClass);
      const outcomes = outcomesOf([{ training, test }], accepted);
      const known = inDomain(outcomes);
      return [
        siteClass,
        training.length,
        test.length,
        rmseOf(outcomes),
        known.length,
        rmseOf(known),
        rmseOf(byNetwork(test)),
      ];
    }),
  );
  const [carbonTraining, carbonTest] = ofClass(SiteClass.CARBON_ACID);
  await printCarbonAcids(carbonTraining, carbonTest, accepted);
}

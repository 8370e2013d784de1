// How much a library helps within a ChEMBL series that the network has not seen, and how much it harms elsewhere.
// It also prints VARIANCE_WEIGHTS for src/correction/settings.ts, which belong to the network in models/.
// Usage: node bench/correction-series.js [--tune] [TRAINING_WORK_FOLDER]
// The folder holds the held-out-*.tsv tables that training writes. --tune sees only the tuning papers.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { assignRows } from "../dist/correction/assign.js";
import { Corrector } from "../dist/correction/corrector.js";
import { MeasuredSites } from "../dist/correction/measured-sites.js";
import { isPKa, withProfiles } from "../dist/correction/rows.js";
import { MeasuredPartitions } from "../dist/correction/partition/measured-partitions.js";
import { SETTINGS } from "../dist/correction/settings.js";
import { fittedUncertainty } from "../dist/correction/uncertainty.js";
import { readMeasurements } from "../dist/formats/measurements/read-measurements.js";
import { skeletonKey } from "../dist/measurements/measurement.js";
import { unpackIntegers } from "../dist/ml/similarity/packed-integers.js";
import { wasTrainedOn } from "../dist/ml/training-set.js";
import { Predictor } from "../dist/prediction/predictor.js";
import { addSquares, percent, printHeader, printRow, rmseOf } from "./support/series-scores.js";
import { sum } from "./support/usage.js";
import { coverage, fitWeights, Z_90 } from "./support/variance-weights.js";

/**
 * @typedef {import("../dist/correction/assign.js").AssignedValue} Value
 * @typedef {import("../dist/correction/settings.js").FitSettings} Settings
 * @typedef {{ series: number, known: Value[], asked: Value[] }} Trial
 * @typedef {import("./support/series-scores.js").Squares} Squares
 * @typedef {(known: Value[], asked: Value[]) => number[] | Promise<number[]>} Method
 */

const SMALLEST_SERIES = 6;
const HALVINGS = 5;
/** In tuning, a paper counts for at most this many values, so that one long survey does not decide. */
const LARGEST_SAY = 30;
/** Tuning keeps the harm to other papers below this, for a margin under the promised 0.02. */
const TOLERATED_HARM = 0.01;
const CHOICES = {
  decayPerBond: [0.4, 0.55, 0.7, 0.85],
  heteroatomFactor: [1.5, 2, 3],
  minSimilarity: [0.1, 0.2, 0.3, 0.4],
  power: [2, 3, 4, 6],
  siteShare: [0.03, 0.1, 0.3, 1],
  dominance: [0, 0.5, 1],
  rawWidth: [2, 3, 6],
  offsetRidge: [0.02, 0.04, 0.07, 0.1, 0.2],
  slopeRidge: [0.1, 0.3, 1, 3, 10],
  maxScatter: [1, 1.5, 2, 3],
  libraryRidge: [3, 10, 30],
};

/** @param {Value} value */
const skeletonOf = ({ parent }) => skeletonKey(parent.inchiKey);

/** Papers with enough molecules, largest first. @param {string} folder @param {Predictor} predictor */
async function loadSeries(folder, predictor) {
  /** @type {Map<string, import("../dist/formats/measurements/read-measurements.js").MeasurementRow[]>} */
  const papers = new Map();
  for (const file of ["held-out-drug-like.tsv", "held-out-small.tsv"]) {
    for await (const row of readMeasurements(join(folder, file))) {
      if (row.problem !== undefined) throw new Error(`${file}, line ${row.line}: ${row.problem}`);
      const { paper, inchiKey } = Object.fromEntries(row.fields);
      if (paper && !wasTrainedOn(inchiKey)) papers.set(paper, [...(papers.get(paper) ?? []), row]);
    }
  }
  const series = [];
  for (const [paper, rows] of papers) {
    if (rows.length < SMALLEST_SERIES) continue;
    const numbered = rows.map(({ structure, pKa, fromCharge = null }, id) => {
      return { id, record: id, name: "", structure, pKa, fromCharge, atomIndex: null };
    });
    const { values } = assignRows((await withProfiles(predictor.pool, numbered)).filter(isPKa));
    if (new Set(values.map(skeletonOf)).size >= SMALLEST_SERIES)
      series.push({ paper, size: rows.length, values });
  }
  if (series.length === 0)
    throw new Error("The network in models/ has seen every paper. See docs/correction.md.");
  return series.sort((a, b) => b.size - a.size || a.paper.localeCompare(b.paper)).map(({ values }) => values);
}

/** Each half of a series in turn is known. Stereoisomers stay together. @param {Value[][]} all @returns {Trial[]} */
function halvings(all) {
  const shuffle = shuffler(randomLcg(1));
  return all.flatMap((values, series) =>
    Array.from({ length: HALVINGS }).flatMap(() => {
      const skeletons = shuffle([...new Set(values.map(skeletonOf))]);
      const first = new Set(skeletons.slice(0, skeletons.length >> 1));
      const [known, asked] = [true, false].map((side) =>
        values.filter((each) => first.has(skeletonOf(each)) === side),
      );
      return [
        { series, known, asked },
        { series, known: asked, asked: known },
      ];
    }),
  );
}

/** @param {Value[][]} all @param {number} series */
const othersOf = (all, series) => all.toSpliced(series, 1).flat();

/** @param {Value[]} known @param {Settings} settings */
function libraryOf(known, settings) {
  const sites = new MeasuredSites(settings);
  for (const value of known) sites.add(value);
  return sites;
}

/** @param {Value[]} known @param {Value[]} asked @param {Settings} settings */
function estimates(known, asked, settings) {
  const library = libraryOf(known, settings);
  return asked.map(({ parent, step, outline }) => {
    const query = {
      ...step,
      molecule: parent,
      pool: unpackIntegers(step.fragments),
      outline: unpackIntegers(outline),
    };
    const { a, b, evidence } = library.estimate(query);
    return { corrected: a * step.raw + b, evidence };
  });
}

/** The fitted lines alone, which is quick enough to search with. @param {Settings} settings @returns {Method} */
const byLines = (settings) => (known, asked) =>
  estimates(known, asked, settings).map(({ corrected }) => corrected);

/** What a user gets: the macro-pKa of the corrected molecule. @param {Predictor} predictor @param {Value[]} values */
async function byProduct(predictor, values) {
  const structures = values.map(({ parent }) => parent.smiles);
  const predictions = await predictor.predict("bench", structures, "bulk");
  const molecules = new Map(values.map((value, position) => [value, orThrow(predictions[position])]));
  /** @type {(...args: Parameters<Method>) => Promise<number[]>} */
  return async (known, asked) => {
    const corrector = new Corrector(
      predictor,
      { sites: libraryOf(known, SETTINGS), partitions: new MeasuredPartitions() },
      { name: "bench", version: "" },
    );
    const corrections = await corrector.correct(
      asked.flatMap((value) => molecules.get(value) ?? []),
      "bulk",
    );
    return asked.map(({ step }, position) => {
      const { molecule } = orThrow(corrections[position]);
      const protons = step.fromCharge - molecule.record.energetics.bareCharge;
      return molecule.summary.logSums[protons] - molecule.summary.logSums[protons - 1];
    });
  };
}

/** @template T @param {T} result @returns {Exclude<T, Error>} */
function orThrow(result) {
  if (result instanceof Error) throw result;
  return /** @type {Exclude<T, Error>} */ (result);
}

/** Sums of squared errors, by series. @param {Trial[]} trials @param {Method} method */
async function squaresOf(trials, method) {
  /** @type {Squares[]} */
  const bySeries = [];
  for (const { series, known, asked } of trials) {
    const corrected = await method(known, asked);
    asked.forEach(({ pKa, step }, position) =>
      addSquares(bySeries, series, step.raw - pKa, corrected[position] - pKa),
    );
  }
  return bySeries;
}

/** @param {Value[][]} all @returns {Record<string, Trial[]>} */
function unrelatedTrials(all) {
  return {
    "one other paper": all.map((known, series) => ({ series, known, asked: othersOf(all, series) })),
    "all other papers": all.map((asked, series) => ({ series, known: othersOf(all, series), asked })),
  };
}

/** One setting at a time, twice over. @param {Value[][]} all */
async function tune(all) {
  const [within, unrelated] = [halvings(all), Object.values(unrelatedTrials(all))];
  const weights = all.map(({ length }) => Math.min(1, LARGEST_SAY / length));
  let best = { settings: SETTINGS, fall: -Infinity };
  for (const [name, choices] of [CHOICES, CHOICES].flatMap((each) => Object.entries(each))) {
    const falls = [];
    for (const choice of choices) {
      const settings = { ...best.settings, [name]: choice };
      const { fall } = rmseOf(await squaresOf(within, byLines(settings)), weights);
      falls.push(`${choice}: ${percent(fall)}`);
      // A smaller gain is noise.
      if (fall < best.fall + 0.002) continue;
      const harms = await Promise.all(
        unrelated.map(async (trials) => rmseOf(await squaresOf(trials, byLines(settings)))),
      );
      if (harms.every(({ before, after }) => after - before <= TOLERATED_HARM)) best = { settings, fall };
    }
    console.log(name, falls.join(", "));
  }
  console.log(best);
}

/** @param {Record<string, Value[][]>} parts @param {Predictor} predictor */
async function report(parts, predictor) {
  printHeader("Papers", "paper");
  /** @type {Squares[]} */
  const both = [];
  for (const [name, all] of Object.entries(parts)) {
    const method = await byProduct(predictor, all.flat());
    const papers = `${name}: ${all.length}, ${all.flat().length} values`;
    const within = await squaresOf(halvings(all), method);
    both.push(...within);
    printRow(papers, "half of the series", within);
    for (const [library, trials] of Object.entries(name === "test" ? unrelatedTrials(all) : {})) {
      printRow(papers, library, await squaresOf(trials, method));
    }
  }
  printRow("both", "half of the series", both);
}

/** Each value that a line corrects, from half of its series and from one molecule of it. @param {Value[][]} all */
function fittedErrors(all) {
  return halvings(all).flatMap(({ known, asked }) =>
    [known, known.filter((value) => skeletonOf(value) === skeletonOf(known[known.length >> 1]))].flatMap(
      (library) =>
        estimates(library, asked, SETTINGS).flatMap(({ corrected, evidence }, position) =>
          evidence ? [{ error: corrected - asked[position].pKa, evidence }] : [],
        ),
    ),
  );
}

/** Checks on the test papers what the tuning papers give, and then fits both. @param {Record<string, Value[][]>} parts */
function calibrate(parts) {
  const [tuning, test] = [parts.tuning, parts.test].map(fittedErrors);
  const weights = fitWeights(tuning);
  console.log(
    `\n| Uncertainty, on ${test.length} fits in the test papers | Mean | Within 1 SD | In the 90% interval |`,
  );
  console.log("|---|---|---|---|");
  /** @type {Record<string, (sample: (typeof test)[number]) => number>} */
  const deviations = {
    "the network's": ({ evidence }) => Math.sqrt(evidence.terms.network),
    "fitted to the tuning papers": ({ evidence }) => fittedUncertainty(evidence, weights),
  };
  for (const [name, deviationOf] of Object.entries(deviations)) {
    const covered = [1, Z_90].map((width) => percent(coverage(test, width, deviationOf)));
    console.log(
      `| ${[name, (sum(test.map(deviationOf)) / test.length).toFixed(2), ...covered].join(" | ")} |`,
    );
  }
  console.log("\nexport const VARIANCE_WEIGHTS =", fitWeights([...tuning, ...test]));
}

const { values: flags, positionals } = parseArgs({
  options: { tune: { type: "boolean" } },
  allowPositionals: true,
});
const predictor = new Predictor({ workers: 1 });
try {
  const series = await loadSeries(positionals[0] ?? "training/work", predictor);
  const [tuning, test] = [0, 1].map((side) => series.filter((_, rank) => rank % 2 === side));
  if (flags.tune) await tune(tuning);
  else {
    await report({ test, tuning }, predictor);
    calibrate({ test, tuning });
  }
} finally {
  await predictor.close();
}

// How much a library's logD values help within a series that the network has not seen, and how much they harm elsewhere.
// Usage: node bench/correction-logd.js [--tune] [TRAINING_WORK_FOLDER]
// The folder holds the held-out-lipophilicity.tsv that training writes. --tune sees only the tuning series.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "csv-parse/sync";
import { groups, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { MeasuredPartitions } from "../dist/correction/partition/measured-partitions.js";
import { measuredPartition, partitionsByParent } from "../dist/correction/partition/values.js";
import { withProfiles } from "../dist/correction/rows.js";
import { PARTITION_SETTINGS } from "../dist/correction/settings.js";
import { skeletonKey } from "../dist/measurements/measurement.js";
import { isPartition, USUAL_PH } from "../dist/measurements/partition.js";
import { unpackIntegers } from "../dist/ml/similarity/packed-integers.js";
import { Predictor } from "../dist/prediction/predictor.js";
import { addSquares, percent, printHeader, printRow, rmseOf } from "./support/series-scores.js";
import { Z_90 } from "./support/variance-weights.js";

/**
 * @typedef {import("../dist/correction/partition/values.js").MeasuredPartition} Value
 * @typedef {import("../dist/correction/settings.js").PartitionSettings} Settings
 * @typedef {{ series: number, known: Value[], asked: Value[] }} Trial
 */

/** A larger assay is a survey of unrelated compounds. */
const SERIES_SIZE = { min: 6, max: 100 };
const PROJECT_FILE = "expansionrx-train.csv";
const HALVINGS = 3;
const CHOICES = {
  shared: [0.6, 0.7, 0.8, 0.85, 0.9],
  minLikeness: [0.2, 0.3, 0.35, 0.4, 0.5],
  neighbours: [5, 10, 16, 25],
};

/** The assays, largest first, and one company's compounds. @param {string} folder @param {Predictor} predictor */
async function loadSeries(folder, predictor) {
  /** @type {Record<string, string>[]} */
  const table = parse(readFileSync(join(folder, "held-out-lipophilicity.tsv")), {
    columns: true,
    delimiter: "\t",
  });
  const logDs = table.filter(({ property }) => property === "logD");
  /** @param {typeof table} own */
  const valuesOf = async (own) => {
    const rows = own.map(({ smiles: structure, value }, id) => {
      return {
        id,
        record: id,
        name: "",
        structure,
        property: /** @type {const} */ ("logD"),
        value: Number(value),
        pH: USUAL_PH,
      };
    });
    const profiled = (await withProfiles(predictor.pool, rows)).filter(isPartition);
    return partitionsByParent(profiled).flatMap((each) => measuredPartition(each) ?? []);
  };
  const assays = [];
  for (const [assay, own] of groups(logDs, ({ assay }) => assay)) {
    if (assay && own.length >= SERIES_SIZE.min && own.length <= SERIES_SIZE.max)
      assays.push(await valuesOf(own));
  }
  const project = await valuesOf(logDs.filter(({ file }) => file === PROJECT_FILE));
  return { assays: assays.sort((a, b) => b.length - a.length), project };
}

/** Each half of a series in turn is known. Stereoisomers stay together. @param {Value[][]} all @returns {Trial[]} */
function halvings(all) {
  const shuffle = shuffler(randomLcg(1));
  return all.flatMap((values, series) =>
    Array.from({ length: HALVINGS }).flatMap(() => {
      const isomers = shuffle(groups(values, ({ inchiKey }) => skeletonKey(inchiKey)).map(([, own]) => own));
      const [known, asked] = [isomers.splice(0, isomers.length >> 1).flat(), isomers.flat()];
      return [
        { series, known, asked },
        { series, known: asked, asked: known },
      ];
    }),
  );
}

/** @param {Value[][]} all @returns {Trial[]} */
const fromOthers = (all) =>
  all.map((asked, series) => ({ series, known: all.toSpliced(series, 1).flat(), asked }));

/** A library without pKa values adds its shift to the raw logD, and does nothing else. @param {Trial[]} trials @param {Settings} settings */
function score(trials, settings) {
  /** @type {import("./support/series-scores.js").Squares[]} */
  const squares = [];
  let [covered, count] = [0, 0];
  for (const { series, known, asked } of trials) {
    const library = new MeasuredPartitions(settings);
    for (const value of known) library.add(value);
    for (const molecule of asked) {
      const [{ uncertainty }, { measured, raw }] = [molecule, molecule.readings[0]];
      const query = { molecule, uncertainty, outline: unpackIntegers(molecule.outline), movedBy: () => 0 };
      const { shift, uncertaintyFactor } = library.estimate(query, true);
      addSquares(squares, series, raw - measured, raw + shift - measured);
      covered += Number(Math.abs(raw + shift - measured) <= Z_90 * uncertainty * uncertaintyFactor);
      count++;
    }
  }
  return { squares, coverage: covered / count };
}

/** Each setting varied alone: the fall within a series, and that from all other series. @param {Value[][]} all */
function tune(all) {
  const trials = [halvings(all), fromOthers(all)];
  for (const [name, choices] of Object.entries(CHOICES)) {
    const falls = choices.map((choice) => {
      const scores = trials.map((each) => score(each, { ...PARTITION_SETTINGS, [name]: choice }));
      return `${choice}: ${scores.map(({ squares }) => percent(rmseOf(squares).fall)).join(" and ")}`;
    });
    console.log(name, falls.join(", "));
  }
}

/** @param {Record<string, Value[][]>} parts */
function report(parts) {
  printHeader("Series", "series");
  const coverages = Object.entries(parts).map(([name, all]) => {
    const described = `${name}: ${all.length}, ${all.flat().length} values`;
    const { squares, coverage } = score(halvings(all), PARTITION_SETTINGS);
    printRow(described, "half of the series", squares);
    if (name === "test")
      printRow(described, "all other series", score(fromOthers(all), PARTITION_SETTINGS).squares);
    return `${name} ${percent(coverage)}`;
  });
  console.log(`\nCorrected values within their 90% interval: ${coverages.join(", ")}`);
}

const { values: flags, positionals } = parseArgs({
  options: { tune: { type: "boolean" } },
  allowPositionals: true,
});
const predictor = new Predictor({ workers: 1 });
try {
  const { assays, project } = await loadSeries(positionals[0] ?? "training/work", predictor);
  const [tuning, test] = [0, 1].map((side) => assays.filter((_, rank) => rank % 2 === side));
  if (flags.tune) tune(tuning);
  else report({ test, tuning, ExpansionRx: [project] });
} finally {
  await predictor.close();
}

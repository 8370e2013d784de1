// `npm run benchmarks [-- FOLDER]`: scores the shipped network on the public sets and rewrites
// models/benchmarks.json and the table in the model card. FOLDER
// holds copies of the files; without it they are downloaded.
import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withScores } from "./model-card.js";

const SETS = [
  ...["novartis", "literature", "sampl6", "sampl7", "sampl8", "eurosampl"],
  ...["expansionrx", "chembl32", "sampl7_logd", "sampl6_logp", "sampl7_logp", "martel"],
];
const command = join(import.meta.dirname, "../dist/bundle/protomer.js");
// A database of its own, so that no cached prediction stands in for the weights.
using scratch = mkdtempDisposableSync(join(tmpdir(), "protomer-benchmarks-"));

/** @param {string[]} args */
function protomer(...args) {
  const env = { ...process.env, DATABASE_URL: `file:${join(scratch.path, "benchmarks.db")}` };
  const options = { env, encoding: /** @type {const} */ ("utf8"), maxBuffer: 2 ** 26 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], options);
  // A molecule that fails is counted as unmatched.
  if (status === 0 || (status === 1 && args[0] === "evaluate")) return stdout;
  throw new Error(stderr);
}

/** @param {number} value */
const rounded = (value) => Number(value.toFixed(4));

protomer("datasets", "pull", ...(process.argv[2] ? ["--from", process.argv[2]] : []));
const scores = Object.fromEntries(
  SETS.map((name) => {
    const { count, unmatched, surplus, trainedOn, rmse, mae, intervals, coverage } = JSON.parse(
      protomer("evaluate", "--dataset", name, "--json"),
    );
    return [
      name,
      {
        rmse: rounded(rmse),
        rmseLow: rounded(intervals.rmse.low),
        rmseHigh: rounded(intervals.rmse.high),
        mae: rounded(mae),
        withinOneSigma: rounded(coverage.withinOneSigma),
        count,
        unmatched,
        surplus,
        trainedOn,
      },
    ];
  }),
);
writeFileSync(new URL("../models/benchmarks.json", import.meta.url), `${JSON.stringify(scores, null, 2)}\n`);
console.table(scores);
const card = new URL("../models/README.md", import.meta.url);
writeFileSync(card, withScores(readFileSync(card, "utf8"), scores));

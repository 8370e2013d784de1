import type { Evaluation } from "../evaluation/evaluate.js";
import type { Interval } from "../evaluation/statistics.js";
import { printIgnoredColumns } from "./measurement-options.js";
import { printListing } from "./listing.js";
import { problemLine } from "./printable.js";

const fixed = (value?: number): string => value?.toFixed(3) ?? "";
const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;
const range = (interval?: Interval): string =>
  interval ? `${fixed(interval.low)} to ${fixed(interval.high)}` : "";

const SCORES = [
  ["RMSE", "rmse"],
  ["MAE", "mae"],
  ["bias", "bias"],
  ["r²", "r2"],
] as const;

/** Scores go to standard output, and the rows that were left out to standard error. */
export function printEvaluation(evaluation: Evaluation): void {
  const { count, submitted, unmatched, failures, outliers, shares, coverage, molecules } = evaluation;
  const isPKa = evaluation.property === "pKa";
  const surplus = isPKa ? `Surplus predictions from 2 to 12: ${evaluation.surplus}\n` : "";
  console.log(`${evaluation.method}, ${isPKa ? `matched by ${evaluation.matching}` : evaluation.property}
Scored ${count} of ${submitted} measurements: ${unmatched} unmatched (${failures.length} failed), ${evaluation.merged} merged as duplicates, ${outliers.length} outliers
${surplus}Molecules that the model was trained on: ${evaluation.trainedOn} of ${molecules.length}
`);
  const { uncorrected } = evaluation;
  const scored = uncorrected ? [uncorrected, evaluation] : [evaluation];
  printListing(
    [
      "",
      ...(uncorrected ? ["uncorrected", "corrected"] : ["value"]).flatMap((title) => [title, "90% interval"]),
    ],
    SCORES.map(([label, key]) => [
      label,
      ...scored.flatMap((each) => [fixed(each[key]) || "none", range(each.intervals[key])]),
    ]),
  );
  const within = [shares.within1, shares.within2, shares.within3].map(percent).join(", ");
  console.log(`\nWithin 1, 2, 3 units: ${within}; beyond: ${percent(shares.beyond3)}`);
  if (coverage) {
    const covered = [coverage.withinOneSigma, coverage.withinTwoSigma].map(percent).join(", ");
    console.log(`Within 1, 2 stated standard deviations: ${covered} (ideally 68%, 95%)`);
  }
  const { byKind, byComplexity, byTraining, bySiteType } = evaluation;
  console.log();
  printListing(
    ["group", "count", "RMSE", "MAE", "bias"],
    [byKind, byComplexity, byTraining, bySiteType]
      .flat()
      .map((each) => [each.group, String(each.count), fixed(each.rmse), fixed(each.mae), fixed(each.bias)]),
  );
  printIgnoredColumns(evaluation.ignoredColumns);
  for (const { position, name, reason, message } of [...failures, ...outliers]) {
    console.error(problemLine(`row ${position}`, name, `${reason}: ${message}`));
  }
}

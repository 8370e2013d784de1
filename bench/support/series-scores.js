// The errors of series before and after a correction, as rows of a Markdown table.
import { randomInt, randomLcg } from "d3-random";
import { quantile, sum } from "./usage.js";

/** @typedef {{ count: number, before: number, after: number }} Squares */

/** @param {Squares[]} bySeries @param {number} series @param {number} before @param {number} after */
export function addSquares(bySeries, series, before, after) {
  const squares = (bySeries[series] ??= { count: 0, before: 0, after: 0 });
  squares.count++;
  squares.before += before ** 2;
  squares.after += after ** 2;
}

/** @param {string} title @param {string} one */
export function printHeader(title, one) {
  console.log(
    `| ${title} | Library | RMSE before | After | Fall | 90% interval | Fall in the median ${one} |`,
  );
  console.log("|---|---|---|---|---|---|---|");
}

/** @param {Squares[]} all */
export function rmseOf(all, weights = all.map(() => 1)) {
  const total = (/** @type {keyof Squares} */ key) =>
    sum(all.map((each, series) => each[key] * weights[series]));
  const [before, after] = [total("before"), total("after")].map((squares) =>
    Math.sqrt(squares / total("count")),
  );
  return { before, after, fall: 1 - after / before };
}

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {string} papers @param {string} library @param {Squares[]} squares */
export function printRow(papers, library, squares) {
  const { before, after, fall } = rmseOf(squares);
  const draw = randomInt.source(randomLcg(1))(squares.length);
  const falls = Array.from({ length: 1000 }, () => rmseOf(squares.map(() => squares[draw()])).fall);
  const interval = [0.05, 0.95].map((fraction) => percent(quantile(falls, fraction))).join(" to ");
  const typical = percent(
    quantile(
      squares.map((each) => rmseOf([each]).fall),
      0.5,
    ),
  );
  const cells = [papers, library, before.toFixed(3), after.toFixed(3), percent(fall), interval, typical];
  console.log(`| ${cells.join(" | ")} |`);
}

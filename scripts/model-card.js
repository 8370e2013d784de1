// The table of benchmark scores in the model card: `npm run benchmarks` writes it.
const TABLE = /(?<=<!-- benchmarks:start -->)[^]*(?=<!-- benchmarks:end -->)/;
const HEADER = ["Set", "Values", "RMSE", "90% interval", "MAE", "Within 1 σ", "Unmatched", "Surplus"];

/**
 * @typedef {{ count: number, rmse: number, rmseLow: number, rmseHigh: number, mae: number,
 *   withinOneSigma: number, unmatched: number, surplus: number }} Scores
 */

/** @param {string} card */
function tableOf(card) {
  const table = TABLE.exec(card)?.[0];
  if (table !== undefined) return table;
  throw new Error("The model card needs the lines <!-- benchmarks:start --> and <!-- benchmarks:end -->.");
}

/**
 * @param {string} card
 * @param {Record<string, Scores>} scores
 */
export function withScores(card, scores) {
  tableOf(card);
  const rows = Object.entries(scores).map(([name, each]) => [
    name,
    each.count,
    each.rmse.toFixed(2),
    `${each.rmseLow.toFixed(2)} to ${each.rmseHigh.toFixed(2)}`,
    each.mae.toFixed(2),
    `${Math.round(100 * each.withinOneSigma)}%`,
    each.unmatched,
    each.surplus,
  ]);
  const lines = [HEADER, HEADER.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return card.replace(TABLE, `\n\n${lines.join("\n")}\n\n`);
}

/** @param {string} card */
export function readCard(card) {
  const rows = tableOf(card).trim().split("\n").slice(2);
  return Object.fromEntries(
    rows.map((row) => {
      const [, name, , rmse, , mae, , unmatched, surplus] = row.split("|").map((cell) => cell.trim());
      return [name, { rmse: +rmse, mae: +mae, unmatched: +unmatched, surplus: +surplus }];
    }),
  );
}

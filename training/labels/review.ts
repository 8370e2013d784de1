import { maxIndex } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { Network } from "#src/ml/network/network.js";
import { assignSteps, missOf } from "./assign-steps.js";
import { foldOf, summable } from "./export-measured.js";
import { type LadderStep, ladderOf } from "./ladder.js";
import type { MeasuredValue } from "./measured.js";
import { readSplit } from "./split.js";
import { loadTextbook } from "./textbook.js";
import { loadVerdicts, verdictKey } from "./verdicts.js";

const MISS = { crossValidation: 1.5, textbook: 1 };
const SHOWN = { from: -3, to: 17 };

/** Prints the values that need a verdict: those dropped, missed by a network that has not seen them, or against the textbook. */
export async function listForReview(workFolder: string, foldNetworks: string[]): Promise<void> {
  const networks = await Promise.all(foldNetworks.map((path) => Network.load(path)));
  const verdicts = loadVerdicts();
  const textbook = new Map((await loadTextbook()).map(({ parent, steps }) => [parent.smiles, steps]));
  console.log(["key", "smiles", "value", "sources", "on", "other values", "network"].join("\t"));
  for (const { parent, values } of summable(await readSplit(workFolder))) {
    const ladder = ladderOf(parent, (await networks[foldOf(parent)].predict([parent]))[0]);
    const assigned = assignSteps(values, ladder, ({ pKa }) => verdicts.get(verdictKey(parent, pKa)));
    for (const value of values) {
      const pair = assigned.find((each) => each.value === value);
      const recalled = textbook
        .get(parent.smiles)
        ?.find(({ fromCharge }) => fromCharge === pair?.step.fromCharge);
      const isPlausible =
        pair &&
        missOf(pair) <= MISS.crossValidation &&
        !(Math.abs((recalled?.pKa ?? NaN) - value.pKa) > MISS.textbook);
      const key = verdictKey(parent, value.pKa);
      if (isPlausible || verdicts.has(key)) continue;
      const others = values.filter((other) => other !== value).map(describeValue);
      const sources = new Set(value.rows.map(({ source, paper }) => paper ?? source.split(/\W/)[0]));
      const cells = [
        describeValue(value),
        [...sources].join(" "),
        pair?.step.fromCharge ?? "dropped",
        others.join(" "),
      ];
      console.log([key, parent.smiles, ...cells, describeLadder(parent, ladder)].join("\t"));
    }
  }
}

const describeValue = ({ pKa, fromCharge }: MeasuredValue): string =>
  `${fromCharge === undefined ? "" : `${fromCharge}:`}${pKa.toFixed(1)}`;

const describeLadder = ({ sites }: Parent, ladder: readonly LadderStep[]): string =>
  ladder
    .filter(({ pKa }) => pKa > SHOWN.from && pKa < SHOWN.to)
    .map(({ fromCharge, pKa, shares }) => `${fromCharge}:${pKa.toFixed(1)} ${sites[maxIndex(shares)].group}`)
    .reverse()
    .join("; ");

/** xtb is too rough to teach values, and most of its objections are its own errors. So they are listed for review. */
import { join } from "node:path";
import { groups, maxIndex } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { withParsed } from "#src/chem/rdkit/parse.js";
import { microstateGraph } from "#src/chem/sites/microstate.js";
import { canonicalSmiles } from "#src/depict/depict.js";
import { score } from "#src/evaluation/statistics.js";
import { readRecords } from "#src/formats/read-records.js";
import { Network, type SiteEnergies } from "#src/ml/network/network.js";
import { isLaterStep } from "#src/ml/network/uncertainty.js";
import { assignedValues, type ValueBesideNetwork } from "../assigned-values.js";
import { ladderOf } from "../ladder.js";
import { readSplit } from "../split.js";
import { loadTextbook } from "../textbook.js";
import { parentOf, unlessRefused } from "../usable-rows.js";
import { calibrateSteps, type ComputedStep, computeStep, mainState, stateEnergy } from "./estimate.js";
import { FragmentTally, groupFragments, ringFragments } from "./fragments.js";

const FRAGMENTS = 1000;
/** With the share of each file's molecules that is cut up, as one in so many. */
const SOURCES = {
  "unlabelled/approved-drugs.smi.gz": 1,
  "calculated/chebi.tsv.gz": 2,
  "unlabelled/chembl.smi.gz": 8,
};
const MOST_SITES = 8;
const MOST_CALIBRATION_ATOMS = 12;
const MOST_PER_KIND = 15;
/** Steps that the network puts beyond these cannot come into range. */
const WORTH_COMPUTING = { from: 0, to: 14 };
/** xtb objects to a pKa this far from its own. */
const OBJECTION = 2.5;
/** It misses the tautomer ratios of 2-pyridone and acetylacetone by this much. */
const TAUTOMER_OBJECTION = 3;

/** Prints xtb's objections to the judged network. The frozen one chooses the forms of the measured molecules. */
export async function referee(
  dataFolder: string,
  workFolder: string,
  frozen: string,
  judged: string,
): Promise<void> {
  const cacheFolder = join(workFolder, "xtb");
  const frozenNetwork = await Network.load(frozen);
  const pKaOf = calibrateSteps(await measuredSteps(workFolder, "measured", frozenNetwork));
  const heldOut = (await measuredSteps(workFolder, "held-out-small", frozenNetwork)).map((step) => ({
    measured: step.pKa,
    predicted: pKaOf(step),
  }));
  const objections = heldOut.filter(({ measured, predicted }) => Math.abs(measured - predicted) > OBJECTION);
  console.error(
    `xtb: RMSE ${score(heldOut).rmse.toFixed(2)} on ${heldOut.length} held-out values; objects to ${objections.length}`,
  );

  const network = await Network.load(judged);
  const print = (...cells: string[]): void => console.log(cells.join("\t"));
  print("smiles", "about", "network", "xtb");
  let steps = 0;
  for (const parent of await fragmentParents(dataFolder, workFolder)) {
    const [energies] = await network.predict([parent]);
    for (const step of ladderOf(parent, energies)) {
      if (step.pKa < WORTH_COMPUTING.from || step.pKa > WORTH_COMPUTING.to) continue;
      const computed = computeStep(parent, energies, step, cacheFolder);
      if (!computed) continue;
      steps++;
      const estimate = pKaOf(computed);
      if (Math.abs(estimate - step.pKa) > OBJECTION)
        print(parent.smiles, `pKa from ${step.fromCharge}`, step.pKa.toFixed(1), estimate.toFixed(1));
    }
    const tautomer = doubtedTautomer(parent, energies, cacheFolder);
    if (tautomer) print(parent.smiles, "main tautomer", tautomer, parent.smiles);
  }
  console.error(`xtb: checked ${steps} steps`);
}

/** The network's main tautomer, where xtb puts it far above the reference one. */
function doubtedTautomer(parent: Parent, energies: SiteEnergies, cacheFolder: string): string | undefined {
  const reference = parent.sites.map(({ protonated }) => Number(protonated));
  const main = mainState(parent, energies, parent.graph.charge);
  if (String(main) === String(reference)) return undefined;
  const [own, other] = [reference, main].map((state) => stateEnergy(parent, state, cacheFolder) ?? NaN);
  return other - own > TAUTOMER_OBJECTION
    ? canonicalSmiles(microstateGraph(parent, main.map(Boolean)))
    : undefined;
}

/** An even sample of each kind of step, on the small measured molecules. */
async function measuredSteps(
  workFolder: string,
  table: string,
  network: Network,
): Promise<(ComputedStep & { pKa: number })[]> {
  const small: ValueBesideNetwork[] = [];
  for await (const value of assignedValues(workFolder, table, network)) {
    const { graph, sites } = value.parent;
    if (graph.charge === 0 && graph.atoms.length <= MOST_CALIBRATION_ATOMS && sites.length <= MOST_SITES)
      small.push(value);
  }
  // Hashed keys are as good as a shuffle, and stay the same when the table changes.
  small.sort((a, b) => a.parent.inchiKey.localeCompare(b.parent.inchiKey));
  return groups(
    small,
    ({ parent, step }) => `${parent.sites[maxIndex(step.shares)].group} ${isLaterStep(step.fromCharge)}`,
  )
    .flatMap(([, values]) => values.slice(0, MOST_PER_KIND))
    .flatMap(({ parent, energies, step, pKa }) => {
      const computed = computeStep(parent, energies, step, join(workFolder, "xtb"));
      return computed ? [{ ...computed, pKa }] : [];
    });
}

/** The most useful fragments that may enter a fit, and have neither a measured nor a recalled value. */
async function fragmentParents(dataFolder: string, workFolder: string): Promise<Parent[]> {
  const tally = new FragmentTally();
  for (const [file, oneIn] of Object.entries(SOURCES)) {
    let count = 0;
    for await (const record of readRecords(join(dataFolder, file))) {
      if (count++ % oneIn !== 0 || record.error !== undefined) continue;
      const cut = () =>
        withParsed(record.structure, ({ graph }) => [...ringFragments(graph), ...groupFragments(graph)]);
      for (const fragment of unlessRefused(cut) ?? []) tally.add(fragment);
    }
  }
  const { isNew } = await readSplit(workFolder);
  const seen = new Set((await loadTextbook()).map(({ parent }) => parent.smiles));
  const parents: Parent[] = [];
  for (const graph of tally.ranked()) {
    const parent = unlessRefused(() => parentOf(canonicalSmiles(graph)));
    if (!parent || parent.graph.charge !== 0 || parent.sites.length > MOST_SITES) continue;
    if (parent.sites.length === 0 || !isNew(parent) || seen.has(parent.smiles)) continue;
    seen.add(parent.smiles);
    if (parents.push(parent) === FRAGMENTS) break;
  }
  return parents;
}

/** Model-labelled values for the heterocycles of drugs, where measured ones are thinnest. */
import { join } from "node:path";
import { least } from "d3-array";
import { canonicalSmiles } from "#src/depict/depict.js";
import type { Parent } from "#src/chem/parent/parent.js";
import { withParsed } from "#src/chem/rdkit/parse.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { score } from "#src/evaluation/statistics.js";
import { readRecords } from "#src/formats/read-records.js";
import { Network } from "#src/ml/network/network.js";
import { assignedValues } from "./assigned-values.js";
import { type Label, MAX_TRAINING_SITES, referenceLabel } from "./labels.js";
import { referencePKa } from "./ladder.js";
import { loadMeasured } from "./measured.js";
import { tautomerBounds, siteBounds } from "./rule-bounds.js";
import { TensorSetWriter } from "./tensor-set.js";
import { unlessRefused } from "./usable-rows.js";
import { FragmentTally, ringFragments } from "./xtb/ring-fragments.js";
import { calibrateRings, type ComputedSite, computeSite, isRingSite } from "./xtb/ring-pka.js";

const FRAGMENTS = 2600;
const MOST_CALIBRATION_ATOMS = 13;
/** Within this of the macro-pKa, one site of the reference form makes the step. */
const DOMINANT_SITE = 0.7;
/** Sites beyond these cannot come into range, and have no measured values to calibrate them. */
const WORTH_COMPUTING = { from: -3, to: 16 };
const LABEL_WEIGHT = 0.3;

export async function exportRings(dataFolder: string, workFolder: string, frozen: string): Promise<void> {
  const network = await Network.load(frozen);
  const cacheFolder = join(workFolder, "xtb");
  const pKaOf = calibrateRings(await measuredSites(workFolder, "measured", network));
  const heldOut = await measuredSites(workFolder, "held-out-small", network);
  const { rmse } = score(heldOut.map((example) => ({ measured: example.pKa, predicted: pKaOf(example) })));
  console.log(`xtb: RMSE ${rmse.toFixed(2)} on ${heldOut.length} held-out values`);

  const writer = new TensorSetWriter(join(workFolder, "rings"));
  for await (const parent of fragmentParents(dataFolder)) {
    const [energies] = await network.predict([parent]);
    const labels = parent.sites.flatMap(({ symmetryClass }, site): Label[] => {
      const guess = referencePKa(parent, energies, site);
      const isWorthIt = guess > WORTH_COMPUTING.from && guess < WORTH_COMPUTING.to;
      if (symmetryClass !== site || !isRingSite(parent, site) || !isWorthIt) return [];
      const computed = computeSite(parent, site, cacheFolder);
      return computed ? [referenceLabel(parent, site, pKaOf(computed), LABEL_WEIGHT)] : [];
    });
    if (labels.length > 0) writer.add(parent, [...labels, ...tautomerBounds(parent), ...siteBounds(parent)]);
    if (writer.size === FRAGMENTS) break;
  }
  writer.close();
  console.log(`rings: ${writer.size} molecules`);
}

/** The small measured molecules whose step is one ring site's, with that site's micro-pKa. */
async function measuredSites(workFolder: string, split: string, network: Network) {
  const examples: (ComputedSite & { pKa: number })[] = [];
  for await (const { parent, energies, step, pKa } of assignedValues(workFolder, split, network)) {
    const { graph, sites } = parent;
    if (graph.charge !== 0 || graph.atoms.length > MOST_CALIBRATION_ATOMS) continue;
    const offsetOf = (site: number): number => referencePKa(parent, energies, site) - step.pKa;
    const candidates = [...sites.keys()].filter(
      (site) => step.fromCharge === (sites[site].protonated ? 0 : 1),
    );
    const site = least(candidates, (each) => Math.abs(offsetOf(each)));
    if (site === undefined || Math.abs(offsetOf(site)) > DOMINANT_SITE || !isRingSite(parent, site)) continue;
    const computed = computeSite(parent, site, join(workFolder, "xtb"));
    if (computed) examples.push({ ...computed, pKa: pKa + offsetOf(site) });
  }
  return examples;
}

/** The fragments that may enter a fit and have no measured value, the most useful first. */
async function* fragmentParents(dataFolder: string): AsyncGenerator<Parent> {
  const tally = new FragmentTally();
  for await (const record of readRecords(join(dataFolder, "unlabelled/chembl.smi.gz"))) {
    if (record.error !== undefined) continue;
    const fragments = unlessRefused(() => withParsed(record.structure, ({ graph }) => ringFragments(graph)));
    for (const fragment of fragments ?? []) tally.add(fragment);
  }
  const { isNew } = await loadMeasured(dataFolder);
  const seen = new Set<string>();
  for (const graph of tally.ranked()) {
    const parent = unlessRefused(() => standardise(canonicalSmiles(graph)).parent);
    if (!parent || parent.graph.charge !== 0 || parent.sites.length > MAX_TRAINING_SITES) continue;
    if (isNew(parent) && !seen.has(parent.smiles)) yield parent;
    seen.add(parent.smiles);
  }
}

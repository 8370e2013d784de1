/** Ab initio bond lengths (Caine, Popelier): within a series, one computed bond length is linear in pKa. */
import { join } from "node:path";
import { deviation } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { SiteClass } from "#src/spectrum/model/sites.js";
import { readSplit } from "../labels/split.js";
import { scaffoldOf } from "../labels/skeleton.js";
import { chooseAnalogues, typesOf } from "./aibl-analogues.js";
import { FEWEST_MEMBERS, type StoredSeries, writeAcceptedSeries } from "./aibl-augmentation.js";
import { bestBond, leaveOneOutRmse } from "./aibl-line.js";
import { FORMS, SERIES, bondLengths, seriesOf } from "./aibl-series.js";
import { type MeasuredExample, loadExamples } from "./examples.js";
import { printTable } from "./table.js";

const ACCEPTED_RMSE = 0.7;
/** Larger molecules have too many conformers for one geometry to stand for them. */
const MOST_HEAVY_ATOMS = 18;

export async function augment(workFolder: string): Promise<void> {
  const examples = await loadExamples(workFolder, "training", { onlyClass: SiteClass.CARBON_ACID });
  await writeAcceptedSeries(
    workFolder,
    findSeries(examples, await loadExclusions(workFolder), join(workFolder, "aibl")),
  );
}

/** No virtual compound may be a measured or benchmark molecule, or have the scaffold of a held-out one. */
async function loadExclusions(workFolder: string): Promise<(parent: Parent) => boolean> {
  const { measured, isHeldOut, isNew } = await readSplit(workFolder);
  const scaffolds = new Set(
    measured().flatMap(({ parent }) => (isHeldOut(parent) && scaffoldOf(parent)) || []),
  );
  return (parent) => !isNew(parent) || scaffolds.has(scaffoldOf(parent) ?? "");
}

/** Tries each series and prints how it did. Returns the accepted ones, with the bond lengths of their analogues. */
export function findSeries(
  examples: readonly MeasuredExample[],
  isExcluded: (parent: Parent) => boolean,
  cacheFolder: string,
): StoredSeries[] {
  const measuredTypes = new Set(examples.flatMap(({ site }) => typesOf(site)));
  const neutralAcids = examples.filter(
    ({ parent: { graph }, fromCharge, ionised }) =>
      fromCharge === 0 &&
      graph.charge === 0 &&
      ionised.length === 0 &&
      graph.atoms.length <= MOST_HEAVY_ATOMS,
  );
  const accepted: StoredSeries[] = [];
  const rows = SERIES.map((series) => {
    const candidates = neutralAcids.filter(({ site }) => seriesOf(site) === series);
    if (candidates.length < FEWEST_MEMBERS) return [series.name, candidates.length, "", "", "", "too few"];
    const members = candidates.flatMap(({ parent: { smiles }, site, pKa }) => {
      const [acid, anion] = FORMS.map((form) => bondLengths(site, form, cacheFolder));
      return acid && anion ? { smiles, pKa, lengths: new Map([...acid, ...anion]) } : [];
    });
    if (members.length < FEWEST_MEMBERS)
      throw new Error(`xtb optimised only ${members.length} of ${candidates.length} ${series.name}.`);
    const [bond, rmse] = [bestBond(members), leaveOneOutRmse(members)];
    const row = [
      series.name,
      members.length,
      deviation(members, ({ pKa }) => pKa)!.toFixed(2),
      bond,
      rmse.toFixed(2),
    ];
    if (rmse >= ACCEPTED_RMSE) return [...row, "rejected"];

    const form = FORMS.find((name) => bond.startsWith(name))!;
    const virtual = chooseAnalogues(series, measuredTypes, isExcluded).flatMap(
      ({ parent: { smiles }, site }) => {
        const length = bondLengths(site, form, cacheFolder)?.get(bond);
        return length === undefined ? [] : { smiles, length };
      },
    );
    const measured = members.map(({ smiles, pKa, lengths }) => ({ smiles, pKa, length: lengths.get(bond)! }));
    accepted.push({ name: series.name, measured, virtual });
    return [...row, virtual.length];
  });
  printTable(
    ["series", "measured", "their SD", "best bond", "leave-one-out RMSE", "analogues optimised"],
    rows,
  );
  return accepted;
}

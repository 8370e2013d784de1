import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { type AssignedValue, isOnlyInChembl, missOf } from "./assign-steps.js";
import type { Example } from "./calculated.js";
import { type Label, ratioLabel, siteLabel, stateWith, stepLabel } from "./labels.js";
import type { LadderStep } from "./ladder.js";
import { tautomerBounds, weakBaseBound, siteBounds } from "./rule-bounds.js";
import { standardisedRows, unlessRefused } from "./usable-rows.js";
import { isPKbEntry } from "./wrong-entries.js";

const KCAL_PER_LOG_UNIT = 1.364;
const SURPRISE = 2.5;
/** Hunt et al. assigned their sites; the Baltruschat pairs have Marvin's guess. */
const SITE_WEIGHT = { "hunt.sdf.gz": 0.3, other: 0.1 };

export function measuredLabels(
  parent: Parent,
  assigned: readonly AssignedValue[],
  ladder: readonly LadderStep[],
): Label[] {
  return [
    ...assigned.flatMap((pair) =>
      stepLabel(parent, pair.step.fromCharge, pair.value.pKa, weightOf(parent, pair)).map((label) => ({
        ...label,
        isDoubtful: isOnlyInChembl(pair.value),
      })),
    ),
    ...assigned.flatMap((pair) => siteHints(parent, pair)),
    ...outOfRangeBounds(parent, assigned, ladder),
    ...tautomerBounds(parent),
    ...siteBounds(parent),
    ...weakBaseBound(parent),
  ];
}

/** A surprise may be new chemistry or a wrong entry, so it counts less but is not lost. */
function weightOf(parent: Parent, pair: AssignedValue): number {
  if (isPKbEntry(parent, pair.value.pKa, pair.step.fromCharge)) return 0;
  // Outside 0 to 14 a value is an extrapolation from strong acid or base.
  const isExtrapolated = pair.value.pKa < 0 || pair.value.pKa > 14;
  const trust =
    (isExtrapolated ? 0.5 : 1) * (pair.isAmbiguous ? 0.5 : 1) * (isOnlyInChembl(pair.value) ? 0.8 : 1);
  return trust * Math.min(1, (SURPRISE / missOf(pair)) ** 2);
}

/** Keeps unmeasured steps that the frozen network puts well out of range from drifting into it. */
function outOfRangeBounds(
  parent: Parent,
  assigned: readonly AssignedValue[],
  ladder: readonly LadderStep[],
): Label[] {
  const edges = [
    { step: ladder.findLast(({ pKa }) => pKa > 13), limit: 12.5, bound: 1 },
    { step: ladder.find(({ pKa }) => pKa < 0.5), limit: 1.5, bound: -1 },
  ] as const;
  return edges.flatMap(({ step, limit, bound }) =>
    step && !assigned.some((pair) => pair.step === step)
      ? stepLabel(parent, step.fromCharge, limit, 0.2, bound)
      : [],
  );
}

/** Where a source draws the ion one proton away from the reference form, that shows the site. */
function siteHints(parent: Parent, { value, step }: AssignedValue): Label[] {
  return value.rows.flatMap(({ pair, source }) => {
    const isBase = step.fromCharge === parent.graph.charge + 1;
    if (!pair || (!isBase && step.fromCharge !== parent.graph.charge)) return [];
    const state = drawnState(parent, pair[isBase ? 0 : 1]);
    const changed = [...parent.sites.keys()].filter(
      (site) => state && state[site] !== parent.sites[site].protonated,
    );
    const site = parent.sites[changed[0]];
    if (changed.length !== 1 || site.protonated === isBase) return [];
    if (parent.sites.some((other) => other !== site && other.symmetryClass === site.symmetryClass)) return [];
    const weight = source === "hunt.sdf.gz" ? SITE_WEIGHT[source] : SITE_WEIGHT.other;
    return siteLabel(parent, parent.graph.charge + (isBase ? 1 : -1), changed[0], isBase, weight);
  });
}

function drawnState(parent: Parent, smiles: string): boolean[] | undefined {
  const drawn = unlessRefused(() => standardise(smiles));
  return drawn?.parent.smiles === parent.smiles ? stateWith(parent, drawn.sentHydrogens) : undefined;
}

export async function* tautomerExamples(dataFolder: string): AsyncGenerator<Example> {
  const options = { format: "csv", structureColumn: "t1-smiles" } as const;
  for await (const [{ parent }, row] of standardisedRows(
    join(dataFolder, "measured/tautomers.txt"),
    options,
  )) {
    const [, first, second, kcal] = Object.values(row).map((cell) => cell.trim());
    const [from, to] = [first, second].map((smiles) => drawnState(parent, smiles));
    if (!from || !to || from.every((held, site) => held === to[site])) continue;
    yield { parent, labels: [ratioLabel(from, to, Number(kcal) / KCAL_PER_LOG_UNIT, 0.5)] };
  }
}

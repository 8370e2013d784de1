import type { Parent } from "#src/chem/parent/parent.js";
import { type ValueOnStep, isOnlyInChembl, missOf } from "./assign-steps.js";
import { type Label, siteLabel, stepLabel } from "./labels.js";
import type { LadderStep } from "./ladder.js";
import { tautomerBounds, weakBaseBound, siteBounds } from "./rule-bounds.js";
import { drawnState } from "./tautomers.js";

const SURPRISE = 2;
/** Hunt et al. assigned their sites; the Baltruschat pairs have Marvin's guess. */
const SITE_WEIGHT = { "hunt.sdf.gz": 0.3, other: 0.1 };

export function measuredLabels(
  parent: Parent,
  assigned: readonly ValueOnStep[],
  ladder: readonly LadderStep[],
): Label[] {
  return [
    ...assigned.flatMap((pair) => stepLabel(parent, pair.step.fromCharge, pair.value.pKa, weightOf(pair))),
    ...assigned.flatMap((pair) => siteHints(parent, pair)),
    ...outOfRangeBounds(parent, assigned, ladder),
    ...tautomerBounds(parent),
    ...siteBounds(parent),
    ...weakBaseBound(parent),
  ];
}

function weightOf(pair: ValueOnStep): number {
  // Outside 0 to 14 a value is an extrapolation from strong acid or base.
  const trust = pair.value.pKa < 0 || pair.value.pKa > 14 ? 0.5 : 1;
  if (pair.isConfirmed) return trust;
  // A surprise that no verdict explains may be new chemistry or a wrong entry, so it counts less but is not lost.
  const surprise = Math.min(1, (SURPRISE / missOf(pair)) ** 2);
  return trust * surprise * (pair.isAmbiguous ? 0.5 : 1) * (isOnlyInChembl(pair.value) ? 0.8 : 1);
}

/** Keeps unmeasured steps that the frozen network puts well out of range from drifting into it. */
function outOfRangeBounds(
  parent: Parent,
  assigned: readonly ValueOnStep[],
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
function siteHints(parent: Parent, { value, step }: ValueOnStep): Label[] {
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

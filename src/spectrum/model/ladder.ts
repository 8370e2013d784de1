import type { Parent } from "../../chem/parent/parent.js";
import type { SpectrumModel } from "./model.js";
import { predictSite } from "./predict.js";
import { type SpectrumSite, spectrumSites } from "./sites.js";
import { IONISED, ionisedWeight } from "./spectrum.js";

export interface SpectrumStep {
  readonly pKa: number;
  readonly fromCharge: number;
  readonly kind: "acid" | "base";
  readonly siteType: string;
}

/** One charge step for each site, ascending. The weak C-H sites that the network leaves out take no part. */
export function spectrumLadder(parent: Parent, model: SpectrumModel): SpectrumStep[] {
  const sites = spectrumSites(parent).filter(({ parentSites }) => parentSites.length > 0);
  const [acids, bases] = ["acid", "base"].map((kind) =>
    ioniseInTurn(
      sites.filter((site) => site.kind === kind),
      model,
    ),
  );
  // Charges follow the order of the values, which makes glycine's acid the step from +1 to 0.
  return [...acids, ...bases]
    .sort((a, b) => a.pKa - b.pKa)
    .map((step, lost) => ({ ...step, fromCharge: parent.graph.charge + bases.length - lost }));
}

/** Takes sites of one kind from the strongest on. Each charge makes the rest weaker. */
function ioniseInTurn(
  sites: readonly SpectrumSite[],
  model: SpectrumModel,
): Omit<SpectrumStep, "fromCharge">[] {
  const left = sites.map((site) => ({ site, ...predictSite(site, model[site.siteClass]) }));
  const steps = [];
  while (left.length > 0) {
    left.sort((a, b) => (a.site.kind === "acid" ? b.pKa - a.pKa : a.pKa - b.pKa));
    const { site, pKa } = left.pop()!;
    steps.push({ pKa, kind: site.kind, siteType: site.group });
    for (const other of left) {
      other.pKa +=
        (model[other.site.siteClass].get(IONISED) ?? 0) * ionisedWeight(other.distances[site.atom]);
    }
  }
  return steps;
}

/** Measured values, each put on the site that the network says it belongs to. */
import type { Parent } from "#src/chem/parent/parent.js";
import { Network } from "#src/ml/network/network.js";
import { type SiteClass, type SpectrumSite, spectrumSites } from "#src/spectrum/model/sites.js";
import { assignedValues } from "../labels/assigned-values.js";
import { HELD_OUT_SPLITS } from "../labels/held-out.js";
import { locateSteps } from "./locate-steps.js";

export interface Example {
  readonly parent: Parent;
  readonly site: SpectrumSite;
  /** The atoms that went the same way in earlier steps: lost a proton before an acid, or took one before a base. */
  readonly ionised: readonly number[];
  readonly pKa: number;
}

export interface MeasuredExample extends Example {
  readonly fromCharge: number;
  readonly networkPKa: number;
}

/** The network's training writes these. They hold no benchmark molecule. */
const TABLES = { training: ["measured"], "held out": HELD_OUT_SPLITS };

export async function loadExamples(
  workFolder: string,
  part: keyof typeof TABLES,
  { onlyClass, networkPath }: { onlyClass?: SiteClass; networkPath?: string } = {},
): Promise<MeasuredExample[]> {
  const network = await Network.load(networkPath);
  const examples: MeasuredExample[] = [];
  for (const table of TABLES[part]) {
    for await (const value of assignedValues(workFolder, table, network)) {
      const { parent } = value;
      const sites = spectrumSites(parent).filter(
        ({ siteClass, parentSites }) => parentSites.length > 0 && siteClass === (onlyClass ?? siteClass),
      );
      if (sites.length === 0) continue;

      const steps = locateSteps(parent, value.energies);
      const step = steps.find(({ fromCharge }) => fromCharge === value.step.fromCharge);
      if (!step?.isClear) continue;
      const site = sites.find(
        ({ parentSites, kind }) => parentSites.includes(step.site) && kind === step.kind,
      );
      if (!site) continue;
      const ionised = steps
        .filter(({ kind, pKa }) => kind === site.kind && (kind === "acid" ? pKa < step.pKa : pKa > step.pKa))
        .map((earlier) => parent.sites[earlier.site].atom);
      if (ionised.includes(site.atom)) continue;
      examples.push({
        parent,
        site,
        ionised,
        pKa: value.pKa,
        fromCharge: step.fromCharge,
        networkPKa: step.pKa,
      });
    }
  }
  return examples;
}

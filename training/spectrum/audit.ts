import { AQUEOUS_RANGE } from "#src/equilibrium/active-sites.js";
import { Network } from "#src/ml/network/network.js";
import { spectrumModel } from "#src/spectrum/model/model.js";
import { predictSite } from "#src/spectrum/model/predict.js";
import { SiteClass, spectrumSites } from "#src/spectrum/model/sites.js";
import { standardisedRows } from "../labels/usable-rows.js";
import { MAX_TRAINING_SITES } from "../labels/labels.js";
import { locateSteps } from "./locate-steps.js";
import { printTable } from "./table.js";

/** Lists each C-H that either model puts below pH 14, for a chemist to read: few drugs have a real one. */
export async function auditDrugs(structuresPath: string): Promise<void> {
  const network = await Network.load();
  const seen = new Set<string>();
  const rows: string[][] = [];
  for await (const [{ parent }] of standardisedRows(structuresPath)) {
    // The whole ladder is a sum over all microstates, which peptides have too many of.
    if (seen.has(parent.inchiKey) || parent.sites.length > 2 * MAX_TRAINING_SITES) continue;
    seen.add(parent.inchiKey);
    const sites = spectrumSites(parent).filter(({ siteClass }) => siteClass === SiteClass.CARBON_ACID);
    const isKnownToNetwork = sites.some(({ parentSites }) => parentSites.length > 0);
    const steps = isKnownToNetwork ? locateSteps(parent, (await network.predict([parent]))[0]) : [];
    for (const site of sites) {
      const byNetwork = steps.find((step) => site.parentSites.includes(step.site))?.pKa;
      const { pKa, missingTypes } = predictSite(site, spectrumModel().CARBON_ACID);
      if (Math.min(pKa, byNetwork ?? Infinity) >= AQUEOUS_RANGE.max) continue;
      rows.push([
        site.group,
        byNetwork?.toFixed(1) ?? "",
        `${pKa.toFixed(1)}${missingTypes.length > 0 ? "?" : ""}`,
        parent.smiles,
      ]);
    }
  }
  printTable(["groups on the C-H", "network", "spectrum", "parent"], rows.sort());
  console.log(`${rows.length} sites in ${seen.size} parents. A ? marks a value out of domain.`);
}

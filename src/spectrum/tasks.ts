import { type AtomLabel, structureSvg } from "../depict/structure-svg.js";
import type { ParentAtom } from "../chem/parent/parent.js";
import { spectrumLadder } from "./model/ladder.js";
import { spectrumModel } from "./model/model.js";
import { type SitePrediction, predictSite } from "./model/predict.js";
import { type SpectrumSite, spectrumSites } from "./model/sites.js";
import { eachInput } from "../workers/task.js";
import { parentOf } from "../prediction/tasks/parents.js";

export interface SpectrumSiteRecord
  extends SitePrediction, Pick<SpectrumSite, "atom" | "siteClass" | "kind" | "group"> {
  /** A C-H so weak that the network has no site for it. */
  readonly isExtra: boolean;
}

export interface SpectrumRecord {
  readonly sites: readonly SpectrumSiteRecord[];
  readonly smilesAtoms: readonly number[];
}

export interface SpectrumSvgInput {
  readonly smiles: string;
  /** A position in `SpectrumRecord.sites`. */
  readonly site: number;
  readonly size: { width: number; height: number };
}

/** Smaller contributions would be drawn as 0.0. */
const SMALLEST_DRAWN = 0.05;

const predictWithShipped = (site: SpectrumSite): SitePrediction =>
  predictSite(site, spectrumModel()[site.siteClass]);

function predictSpectrum(smiles: string): SpectrumRecord {
  const parent = parentOf(smiles);
  const sites = spectrumSites(parent).map((site) => {
    const { atom, siteClass, kind, group, parentSites } = site;
    return { atom, siteClass, kind, group, isExtra: parentSites.length === 0, ...predictWithShipped(site) };
  });
  return { sites, smilesAtoms: parent.smilesAtoms };
}

/** Atoms that lower the pKa have the colour of acids, and those that raise it the colour of bases. */
function drawSpectrum({ smiles, site: position, size }: SpectrumSvgInput): string {
  const parent = parentOf(smiles);
  const site = spectrumSites(parent)[position];
  const { pKa, contributions, missingTypes } = predictWithShipped(site);
  const labels = contributions.flatMap((value, index): AtomLabel[] => {
    const atom = index as ParentAtom;
    if (atom === site.atom) {
      return [{ atom, kind: site.kind, text: `pKa=${pKa.toFixed(1)}${missingTypes.length > 0 ? "?" : ""}` }];
    }
    if (Math.abs(value) < SMALLEST_DRAWN) return [];
    return [{ atom, kind: value < 0 ? "acid" : "base", text: `${value > 0 ? "+" : ""}${value.toFixed(1)}` }];
  });
  return structureSvg({ ...parent, graph: site.graph }, null, labels, size);
}

/** Each takes a parent's SMILES. */
export const spectrumTasks = {
  predictSpectrum: eachInput(predictSpectrum),
  spectrumSteps: eachInput((smiles: string) => spectrumLadder(parentOf(smiles), spectrumModel())),
  drawSpectrum: eachInput(drawSpectrum),
};

declare module "../workers/task.js" {
  interface TaskGroups {
    spectrum: typeof spectrumTasks;
  }
}

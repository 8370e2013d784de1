import { SiteClass } from "./model/sites.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { SpectrumRecord, SpectrumSiteRecord } from "./tasks.js";

export interface AtomContribution {
  readonly atomIndex: number;
  readonly type: string;
  readonly distance: number;
  readonly value: number;
}

/** One site's distance-spectrum prediction, in the caller's atom order. */
export class SpectrumPrediction {
  readonly atomIndex: number;
  readonly siteClass: SiteClass;
  readonly kind: SiteKind;
  readonly group: string;
  readonly pKa: number;
  readonly baseline: number;
  readonly missingTypes: readonly string[];
  readonly inDomain: boolean;

  constructor(
    readonly molecule: Prediction,
    /** In `SpectrumRecord.sites`. */
    readonly position: number,
    private readonly site: SpectrumSiteRecord,
    private readonly callerAtoms: readonly number[],
  ) {
    this.atomIndex = callerAtoms[site.atom];
    this.siteClass = site.siteClass;
    this.kind = site.kind;
    this.group = site.group;
    this.pKa = site.pKa;
    this.baseline = site.baseline;
    this.missingTypes = site.missingTypes;
    this.inDomain = site.missingTypes.length === 0;
  }

  get contributions(): AtomContribution[] {
    const { contributions, types, distances } = this.site;
    return contributions
      .map((value, atom) => ({
        atomIndex: this.callerAtoms[atom],
        type: types[atom],
        distance: distances[atom],
        value,
      }))
      .sort((a, b) => a.atomIndex - b.atomIndex);
  }
}

function listSites(
  molecule: Prediction,
  { sites, smilesAtoms }: SpectrumRecord,
  isListed: (site: SpectrumSiteRecord) => boolean,
): SpectrumPrediction[] {
  const callerAtoms = molecule.callerAtoms ?? smilesAtoms;
  return sites
    .flatMap((site, position) =>
      isListed(site) ? new SpectrumPrediction(molecule, position, site, callerAtoms) : [],
    )
    .sort((a, b) => a.pKa - b.pKa || a.atomIndex - b.atomIndex);
}

export const ionisableSites = (molecule: Prediction, record: SpectrumRecord): SpectrumPrediction[] =>
  listSites(molecule, record, ({ isExtra }) => !isExtra);

export const carbonAcids = (molecule: Prediction, record: SpectrumRecord): SpectrumPrediction[] =>
  listSites(molecule, record, ({ siteClass }) => siteClass === SiteClass.CARBON_ACID);

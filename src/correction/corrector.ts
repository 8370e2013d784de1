import { type MoleculeError, unlessFailed } from "../errors.js";
import type { CorrectedStep } from "../prediction/views/applied-correction.js";
import type { Prediction, Site } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import type { SiteSurroundings } from "./tasks.js";
import type { Priority } from "../workers/pool.js";
import { rounded } from "../rounded.js";
import { fitEnergies } from "./fit-energies.js";
import { type StepEstimate, Fit, type MeasuredSites } from "./measured-sites.js";
import { takingTurns } from "../taking-turns.js";

/** How one macro-pKa was corrected, at the site that gives most of its proton. */
export interface SiteCorrection extends StepEstimate {
  readonly site: Site;
  readonly fromCharge: number;
  readonly toCharge: number;
  readonly raw: number;
  /** a·raw + b */
  readonly corrected: number;
}

export interface Correction {
  readonly molecule: Prediction;
  readonly sites: readonly SiteCorrection[];
}

/** Corrects predictions by one library, as it was when it was opened. */
export class Corrector {
  constructor(
    private readonly predictor: Predictor,
    private readonly measured: MeasuredSites,
    private readonly library: { readonly name: string; readonly version: string },
    private readonly leaveOut = false,
  ) {}

  /** The same, except that no molecule is told of its own measurements. For scoring. */
  leavingEachOut(): Corrector {
    return new Corrector(this.predictor, this.measured, this.library, true);
  }

  /** A correction or an error for each prediction, in order. The predictions themselves do not change. */
  async correct(
    predictions: readonly Prediction[],
    priority?: Priority,
  ): Promise<(Correction | MoleculeError)[]> {
    const { predictor } = this;
    // Correcting a corrected molecule starts again from the model's own values.
    const molecules = predictions.map(
      ({ appliedCorrection, standard }) => appliedCorrection?.raw ?? standard,
    );
    const inputs = molecules.map(({ smiles, steps, record }) => ({
      smiles,
      atoms: steps.map(({ site }) => record.energetics.sites[site.index].smilesAtom),
    }));
    const [surroundings, analysed] = await Promise.all([
      predictor.pool.run("collectFragments", inputs, priority),
      predictor.analyse(molecules, priority),
    ]);
    const results = await takingTurns(analysed, (molecule, position) => {
      const own = surroundings[position];
      if (molecule instanceof Error) return molecule;
      if (own instanceof Error) return own;
      const { molecule: corrected, sites } = this.correctOne(molecule, own);
      return { molecule: corrected.at(predictions[position].medium), sites };
    });

    return unlessFailed(results, async (corrections) => {
      const corrected = corrections.map(({ molecule }) => molecule);
      return (await predictor.analyse(corrected, priority)).map((outcome, position) =>
        outcome instanceof Error ? outcome : corrections[position],
      );
    });
  }

  private correctOne(original: Prediction, { outline, pools }: SiteSurroundings): Correction {
    const sites = original.steps.map(
      ({ site, fromCharge, toCharge, kind, uncertainty, value: raw }, step): SiteCorrection => {
        const query = { molecule: original, fromCharge, kind, raw, uncertainty, outline, pool: pools[step] };
        const estimate = this.measured.estimate(query, this.leaveOut);
        return {
          ...estimate,
          site,
          fromCharge,
          toCharge,
          raw,
          corrected: rounded(estimate.a * raw + estimate.b, 6),
        };
      },
    );
    const steps = original.steps.map(({ fromCharge, site, isComplex }, step): CorrectedStep => {
      const { fit, uncertainty } = sites[step];
      return { fromCharge, fit, uncertainty, site: site.index, isOfOneSite: !isComplex };
    });
    const targets = sites.map(({ site, toCharge, raw, corrected, fit }) => ({
      protons: toCharge - original.record.energetics.bareCharge,
      site: site.index,
      shift: corrected - raw,
      isMeasured: fit === Fit.MEASURED,
    }));
    const isChanged = sites.some(({ fit }) => fit !== Fit.NONE);
    const energies = isChanged ? fitEnergies(original.system, targets) : original.record.energetics;
    const { name: library, version } = this.library;
    const molecule = original.withEnergies(energies, { library, version, raw: original, steps });
    if (!isChanged) molecule.adoptSummary(original.summary);
    return { molecule, sites };
  }
}

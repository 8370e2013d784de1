import { type MoleculeError, unlessFailed } from "../errors.js";
import type { Prediction, Site } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import type { Surroundings } from "./tasks.js";
import type { Priority } from "../workers/pool.js";
import { rounded } from "../rounded.js";
import { fitEnergies } from "./fit-energies.js";
import { type Estimate, Fit, type MeasuredSites } from "./measured-sites.js";
import { takingTurns } from "../taking-turns.js";

/** How one macro-pKa was corrected, at the site that gives most of its proton. */
export interface SiteCorrection extends Estimate {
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

/** Correcting a corrected molecule starts again from the model's own values. */
const originals = new WeakMap<Prediction, Prediction>();

/** Corrects predictions by one library, as it was when it was opened. */
export class Corrector {
  constructor(
    private readonly predictor: Predictor,
    private readonly measured: MeasuredSites,
    private readonly leaveOut = false,
  ) {}

  /** The same, except that no molecule is told of its own measurements. For scoring. */
  leavingEachOut(): Corrector {
    return new Corrector(this.predictor, this.measured, true);
  }

  /** A correction or an error for each prediction, in order. The predictions themselves do not change. */
  async correct(
    predictions: readonly Prediction[],
    priority?: Priority,
  ): Promise<(Correction | MoleculeError)[]> {
    const { predictor } = this;
    const molecules = predictions.map((prediction) => originals.get(prediction) ?? prediction);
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
      return own instanceof Error ? own : this.correctOne(molecule, own);
    });

    return unlessFailed(results, async (corrections) => {
      const corrected = corrections.map(({ molecule }) => molecule);
      return (await predictor.analyse(corrected, priority)).map((outcome, position) =>
        outcome instanceof Error ? outcome : corrections[position],
      );
    });
  }

  private correctOne(original: Prediction, { outline, pools }: Surroundings): Correction {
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
    if (sites.every(({ fit }) => fit === Fit.NONE)) return { molecule: original, sites };

    const targets = sites.map(({ site, toCharge, raw, corrected, fit }) => ({
      protons: toCharge - original.record.energetics.bareCharge,
      site: site.index,
      shift: corrected - raw,
      isMeasured: fit === Fit.MEASURED,
    }));
    const molecule = original.withEnergies(fitEnergies(original.system, targets));
    originals.set(molecule, original);
    return { molecule, sites };
  }
}

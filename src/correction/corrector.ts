import type { MoleculeError } from "../errors.js";
import type { CorrectedStep } from "../prediction/views/applied-correction.js";
import { macroSteps } from "../prediction/views/macro-step.js";
import type { Prediction, Site } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import type { SiteSurroundings } from "./tasks.js";
import type { Priority } from "../workers/pool.js";
import { USUAL_PH } from "../measurements/partition.js";
import { rounded } from "../rounded.js";
import { fitEnergies } from "./fit-energies.js";
import { type StepEstimate, Fit, type MeasuredSites } from "./measured-sites.js";
import {
  type MeasuredPartitions,
  NO_PARTITION_CORRECTION,
  type PartitionCorrection,
} from "./partition/measured-partitions.js";
import { predictedAt } from "./partition/readings.js";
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
  readonly lipophilicity: PartitionCorrection;
}

interface CorrectedSteps extends Omit<Correction, "lipophilicity"> {
  readonly outline: SiteSurroundings["outline"];
}

/** Corrects predictions by one library, as it was when it was opened. */
export class Corrector {
  constructor(
    private readonly predictor: Predictor,
    private readonly measured: { readonly sites: MeasuredSites; readonly partitions: MeasuredPartitions },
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
    const inputs = molecules.map((molecule) => ({
      smiles: molecule.smiles,
      atoms: macroSteps(molecule).map(({ site }) => molecule.record.energetics.sites[site.index].smilesAtom),
    }));
    const [surroundings, analysed] = await Promise.all([
      predictor.pool.run("collectFragments", inputs, priority),
      predictor.analyse(molecules, priority),
    ]);
    const results = await takingTurns(analysed, (molecule, position) => {
      const own = surroundings[position];
      if (molecule instanceof Error) return molecule;
      if (own instanceof Error) return own;
      return this.correctSteps(molecule, own);
    });

    const corrections = await takingTurns(await this.analysed(results, priority), (steps, position) => {
      if (steps instanceof Error) return steps;
      const correction = this.correctPartition(steps);
      return { ...correction, molecule: correction.molecule.at(predictions[position].medium) };
    });
    return this.analysed(corrections, priority);
  }

  private correctSteps(original: Prediction, { outline, pools }: SiteSurroundings): CorrectedSteps {
    const sites = macroSteps(original).map(
      ({ site, fromCharge, toCharge, kind, uncertainty, value: raw }, step): SiteCorrection => {
        const query = { molecule: original, fromCharge, kind, raw, uncertainty, outline, pool: pools[step] };
        const estimate = this.measured.sites.estimate(query, this.leaveOut);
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
    const steps = macroSteps(original).map(({ fromCharge, site, isComplex }, step): CorrectedStep => {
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
    return { molecule, sites, outline };
  }

  private correctPartition({ molecule, sites, outline }: CorrectedSteps): Correction {
    const { partitions } = this.measured;
    if (partitions.isEmpty) return { molecule, sites, lipophilicity: NO_PARTITION_CORRECTION };
    const applied = molecule.appliedCorrection!;
    const moves = new Map<number | null, number>();
    const movedBy = (pH: number | null): number => {
      const valueOf = (each: Prediction) => predictedAt(each, pH)?.value ?? 0;
      return moves.getOrInsertComputed(pH, () => valueOf(molecule) - valueOf(applied.raw));
    };
    const { uncertainty } = predictedAt(applied.raw, USUAL_PH)!;
    const lipophilicity = partitions.estimate({ molecule, outline, uncertainty, movedBy }, this.leaveOut);
    const { fit, shift, uncertaintyFactor } = lipophilicity;
    const partition = { fit, shift, uncertaintyFactor };
    const shifted = molecule.withEnergies(molecule.record.energetics, { ...applied, partition });
    shifted.adoptSummary(molecule.summary);
    return { molecule: shifted, sites, lipophilicity };
  }

  /** Has the workers do the sums of any molecule that is too large for this thread. */
  private analysed<Item extends { molecule: Prediction }>(
    items: readonly (Item | MoleculeError)[],
    priority?: Priority,
  ): Promise<(Item | MoleculeError)[]> {
    const molecules = items.flatMap((item) => (item instanceof Error ? [] : item.molecule));
    return this.predictor.analyse(molecules, priority).then((outcomes) => {
      let next = 0;
      return items.map((item) => {
        const outcome = item instanceof Error ? item : outcomes[next++];
        return outcome instanceof Error ? outcome : item;
      });
    });
  }
}

import type { Corrector } from "../correction/corrector.js";
import type { ParentIdentity, StatedConditions } from "../measurements/measurement.js";
import type { SkeletonHashes } from "../ml/skeleton-hashes.js";
import { macroSteps } from "../prediction/views/macro-step.js";
import { spectrumTrainingSet } from "../spectrum/model/model.js";
import { forestTrainingSet, wasTrainedOn } from "../ml/training-set.js";
import { inChunks } from "../measurements/curate-in-workers.js";
import { type MoleculeError, unlessFailed } from "../errors.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import type { Step } from "./matching.js";
import type { Method } from "./method.js";

export interface PredictedStep extends Step {
  uncertainty?: number;
  kind?: "acid" | "base";
  /** The group that gives most of the proton. */
  siteType?: string;
  isComplex?: boolean;
}

/** A molecule's steps, or a single number that answers for every step, or why there is no answer. */
export type PredictedPKa = PredictedStep[] | number | Error;

export interface Predicting {
  predictor: Predictor;
  tenantId: string;
}

/** A parent, and the conditions of some of its measurements. Only the network can follow those. */
export interface Subject extends ParentIdentity, StatedConditions {}

/** A way of predicting. It is given the molecules and never their measurements. */
export interface Scorer {
  predict(subjects: readonly Subject[], context: Predicting): Promise<PredictedPKa[]>;
  wasTrainedOn(inchiKey: string): boolean;
}

/** Every step that the model has, also outside 0 to 14. */
export function stepsOf(molecule: Prediction): PredictedStep[] {
  return macroSteps(molecule).map(({ value, fromCharge, uncertainty, kind, site, isComplex }) => {
    return { pKa: value, fromCharge, uncertainty, kind, siteType: site.group, isComplex };
  });
}

/** Each structure's prediction at its conditions, corrected if there is a corrector. */
export async function predictAt(
  rows: readonly (StatedConditions & { structure: string })[],
  { predictor, tenantId }: Predicting,
  corrector?: Corrector,
): Promise<(Prediction | MoleculeError)[]> {
  const standard = await predictor.predict(
    tenantId,
    rows.map(({ structure }) => structure),
    "bulk",
  );
  const shifted = standard.map((each, position) => (each instanceof Error ? each : each.at(rows[position])));
  return unlessFailed(shifted, async (predictions) => {
    if (!corrector) return predictor.analyse(predictions, "bulk");
    const corrections = await corrector.correct(predictions, "bulk");
    return corrections.map((each) => (each instanceof Error ? each : each.molecule));
  });
}

export function networkScorer(corrector?: Corrector): Scorer {
  return {
    predict: (subjects, context) =>
      inChunks(subjects, async (chunk) => {
        const rows = chunk.map((subject) => ({ ...subject, structure: subject.smiles }));
        return (await predictAt(rows, context, corrector)).map((each) =>
          each instanceof Error ? each : stepsOf(each),
        );
      }),
    wasTrainedOn,
  };
}

function workerScorer(task: "predictByForest" | "spectrumSteps", trainingSet: SkeletonHashes): Scorer {
  return {
    predict: (parents, { predictor }) =>
      inChunks(
        parents.map(({ smiles }) => smiles),
        (chunk) => predictor.pool.run(task, chunk, "bulk"),
      ),
    wasTrainedOn: (inchiKey) => trainingSet.has(inchiKey),
  };
}

export const SCORERS: Record<Method, Scorer> = {
  GNN: networkScorer(),
  RANDOM_FOREST: workerScorer("predictByForest", forestTrainingSet),
  DISTANCE_SPECTRUM: workerScorer("spectrumSteps", spectrumTrainingSet),
  NULL_MODEL: {
    predict: (parents) => Promise.resolve(parents.map(() => 7)),
    wasTrainedOn: () => false,
  },
};

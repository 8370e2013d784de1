import { featureFingerprint } from "../ml/forest/fingerprint.js";
import { Forest } from "../ml/forest/forest.js";
import { unlessFailed } from "../errors.js";
import { attempt, type Task } from "../workers/task.js";

let forest: Promise<Forest> | undefined;

/** From a parent's SMILES to the random forest's pKa. */
const predictByForest: Task<string, number> = (parents) =>
  unlessFailed(
    parents.map((smiles) => attempt(() => featureFingerprint(smiles))),
    async (fingerprints) => (await (forest ??= Forest.load())).predict(fingerprints),
  );

export const evaluationTasks = { predictByForest };

declare module "../workers/task.js" {
  interface TaskGroups {
    evaluation: typeof evaluationTasks;
  }
}

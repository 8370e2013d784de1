import { standardise } from "../../src/chem/parent/standardise.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { fromPayload } from "../../src/prediction/record/payload.js";
import { payloadsOf } from "../../src/prediction/tasks/predict.js";
import { Prediction } from "../../src/prediction/views/prediction.js";

/** The shipped network's prediction, made in this process. */
export async function predicted(smiles: string) {
  await loadRDKit();
  const [payload] = await payloadsOf([standardise(smiles).parent]);
  return new Prediction(fromPayload(payload));
}

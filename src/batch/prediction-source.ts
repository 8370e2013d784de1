import type { LibrarySource } from "../correction/open-corrector.js";
import { type MoleculeError, unlessFailed } from "../errors.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import type { Services } from "../prediction/services.js";

/** Where predictions come from: `predict` has its tenant, and any library's correction, built in. */
export interface Source {
  readonly predictor: Predictor;
  predict(structures: string[]): Promise<(Prediction | MoleculeError)[]>;
  /** A quicker source for a caller that reads no InChIKey. */
  readonly unkeyed?: Source;
}

/** Rejects at once if there is no such library. */
export async function openSource(
  services: Services,
  tenantId: string,
  library?: string | LibrarySource,
): Promise<Source> {
  const { predictor } = services;
  const by = (chosen: Predictor) => (structures: string[]) => chosen.predict(tenantId, structures, "bulk");
  const predict = by(predictor);
  if (library === undefined)
    return { predictor, predict, unkeyed: { predictor, predict: by(predictor.unkeyed()) } };

  const { correctorFor, findSource } = await import("../correction/open-corrector.js");
  const corrector = await correctorFor(
    services,
    typeof library === "string" ? await findSource(services, tenantId, library) : library,
  );
  const correct = async (molecules: Prediction[]) =>
    (await corrector.correct(molecules, "bulk")).map((result) =>
      result instanceof Error ? result : result.molecule,
    );
  return { predictor, predict: async (structures) => unlessFailed(await predict(structures), correct) };
}

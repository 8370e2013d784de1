import type { LibrarySource } from "../correction/open-corrector.js";
import { type MoleculeError, unlessFailed } from "../errors.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { Predictor } from "../prediction/predictor.js";
import type { Services } from "../prediction/services.js";

/** Where predictions come from: `predict` has its tenant, and any library's correction, built in. */
export interface Source {
  readonly predictor: Predictor;
  predict(structures: string[]): Promise<(Prediction | MoleculeError)[]>;
}

/** Rejects at once if there is no such library. */
export async function openSource(
  services: Services,
  tenantId: string,
  library?: string | LibrarySource,
): Promise<Source> {
  const { predictor } = services;
  const predict = (structures: string[]) => predictor.predict(tenantId, structures, "bulk");
  if (library === undefined) return { predictor, predict };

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

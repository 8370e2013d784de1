import { createHash } from "node:crypto";
import type { RemovedFragment } from "../chem/parent/standardise.js";
import type { CachedPrediction } from "../store/index.js";
import { fromPayload } from "./record/payload.js";
import { Prediction } from "./views/prediction.js";
import type { IdentifiedParent } from "./tasks/identify.js";

// Finding a structure's parent costs as much as predicting it. So the cache also knows the text of each
// record of a file, and a second run needs no chemistry at all.

type Packed = [check: string, callerAtoms: readonly number[], removed: readonly RemovedFragment[]];

const digest = (text: string, bytes: number): string =>
  createHash("sha256").update(text).digest().toString("base64url", 0, bytes);

/** The lower-case prefix keeps it from any lookup by InChIKey. */
export const spellingKey = (structure: string): string => `s${digest(structure, 16)}`;

/** The rows under an InChIKey can be replaced by a later model's, and can hold several parents. */
const checkOf = (version: string, smiles: string): string => digest(`${version} ${smiles}`, 6);

export function packDrawing(version: string, { smiles, callerAtoms, removed }: IdentifiedParent): string {
  return JSON.stringify([checkOf(version, smiles), callerAtoms, removed] satisfies Packed);
}

/** Undefined unless one of the rows is current, and is the one that the drawing was made for. */
export function spelledPrediction(
  version: string,
  structure: string,
  rows: readonly CachedPrediction[] = [],
): Prediction | undefined {
  for (const { smiles, payload, drawing } of rows) {
    if (!payload || !drawing) continue;
    const [check, callerAtoms, removed] = JSON.parse(drawing) as Packed;
    if (check === checkOf(version, smiles))
      return new Prediction(fromPayload(payload), { structure, callerAtoms, removed });
  }
  return undefined;
}

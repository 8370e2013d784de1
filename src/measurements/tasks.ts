import { standardise } from "../chem/parent/standardise.js";
import { identify, type Rejection } from "./identify.js";
import type { Identity, Measurement, ParentIdentity } from "./measurement.js";
import { eachInput } from "../workers/task.js";

export interface MeasuredParent extends ParentIdentity {
  /** With every acid and base uncharged: 0, except for a permanent ion. */
  neutralCharge: number;
}

const identifyMeasurement = eachInput((row: Measurement): Identity<MeasuredParent> | Rejection => {
  const identity = identify(row, standardise);
  if ("reason" in identity) return identity;
  const { inchiKey, smiles, graph } = identity.parent;
  return { ...identity, parent: { inchiKey, smiles, neutralCharge: graph.charge } };
});

export const measurementTasks = { identifyMeasurement };

declare module "../workers/task.js" {
  interface TaskGroups {
    measurement: typeof measurementTasks;
  }
}

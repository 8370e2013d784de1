import { exp10 } from "../../equilibrium/energy-model.js";
import { groupCharge } from "../../equilibrium/ionisation.js";
import * as transfer from "../../equilibrium/transfer.js";
import { partitionUncertainty } from "../../ml/network/uncertainty.js";
import { rounded } from "../../rounded.js";
import type { Conditions } from "../conditions.js";
import { speciesAt } from "./ionisation.js";
import type { Microstate } from "./microstate.js";
import type { Prediction } from "./prediction.js";

export interface PartitionEstimate {
  readonly value: number;
  /** One standard deviation. */
  readonly uncertainty: number;
}

/** Between octanol and water, over all forms. */
export function logD(prediction: Prediction, conditions: Conditions): PartitionEstimate {
  const molecule = prediction.at(conditions);
  const { uncharged } = speciesAt(molecule, conditions);
  const { logSums, octanolSums } = molecule.summary;
  return estimate(molecule, transfer.logD(logSums, octanolSums, conditions.pH), 1 - uncharged);
}

/** Of the forms with no ionised site, however rare they are. Null for a permanent ion, which has none. */
export function logP(molecule: Prediction): PartitionEstimate | null {
  const { energetics } = molecule.record;
  const states = molecule.system.unchargedStates;
  if (states.length === 0) return null;
  let [water, octanol] = [0, 0];
  for (const { state, logWeight } of states) {
    const weight = exp10(logWeight - states[0].logWeight);
    water += weight;
    octanol += weight * exp10(transfer.microstateLogP(energetics.transfer, state, energetics.bareCharge));
  }
  return estimate(molecule, Math.log10(octanol / water), 0);
}

/** What an experiment reports as logP: that of all forms with net charge 0. It differs only for a zwitterion. */
export function apparentLogP(molecule: Prediction): PartitionEstimate | null {
  const [{ logSums, octanolSums }, neutral] = [molecule.summary, -molecule.record.energetics.bareCharge];
  if (!logP(molecule) || logSums[neutral] === undefined) return null;
  return estimate(molecule, octanolSums[neutral] - logSums[neutral], 1 - molecule.unchargedShare);
}

export function logPOfMicrostate({ molecule, state }: Microstate): PartitionEstimate {
  const { energetics } = molecule.record;
  const isIonised =
    energetics.fixedCharges.length > 0 ||
    energetics.tautomerGroups.some((group) => groupCharge(group, state) !== 0);
  const value = transfer.microstateLogP(energetics.transfer, state, energetics.bareCharge);
  return estimate(molecule, value, Number(isIonised));
}

function estimate(molecule: Prediction, value: number, ionisedShare: number): PartitionEstimate {
  const { expectedLogPError, partitionCalibration } = molecule.record.energetics;
  const uncertainty = partitionUncertainty({ expectedLogPError, ionisedShare }, partitionCalibration);
  const { shift = 0, uncertaintyFactor = 1 } = molecule.appliedCorrection?.partition ?? {};
  return {
    value: rounded(value + shift, 3),
    uncertainty: molecule.widened(rounded(uncertainty * uncertaintyFactor, 3), 0),
  };
}

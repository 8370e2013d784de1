import { type EnergyModel, logWeight, protonCount, type State } from "./energy-model.js";
import type { Macrostate } from "./macrostate.js";
import { solve } from "./solve.js";
import { logTotal } from "./titration.js";

/**
 * How much lower each microstate's free energy is in octanol than in water, which is its own logP:
 * offset + logWeight(sites, state) − chargeCost(net charge).
 */
export interface Transfer {
  readonly offset: number;
  /** Has the form of an energy model, so that adding it to the one for water gives the one for octanol. */
  readonly sites: EnergyModel;
}

/**
 * What an ion pays beyond its ionised sites, for the counter-ions that follow it into octanol. A zwitterion needs
 * none. The network is fitted with this term, so a change needs new weights.
 */
export const chargeCost = (charge: number): number => 1.5 * Math.sqrt(Math.abs(charge));

export function microstateLogP({ offset, sites }: Transfer, state: State, bareCharge: number): number {
  return offset + logWeight(sites, state) - chargeCost(bareCharge + protonCount(state));
}

/** The macrostates in octanol, on the scale of those in water. */
export function solveInOctanol(
  water: EnergyModel,
  { offset, sites }: Transfer,
  bareCharge: number,
): Macrostate[] {
  const octanol = {
    pKa: water.pKa.map((pKa, site) => pKa + sites.pKa[site]),
    coupling: water.coupling.map((row, site) => row.map((each, other) => each + sites.coupling[site][other])),
  };
  return solve(octanol).map(({ logSum, occupancy }, protons) => ({
    logSum: logSum + offset - chargeCost(bareCharge + protons),
    occupancy,
  }));
}

/** The ratio of the two partition sums. Takes the `logSum` of each macrostate in either solvent. */
export function logD(water: readonly number[], octanol: readonly number[], pH: number): number {
  return logTotal(octanol, pH) - logTotal(water, pH);
}

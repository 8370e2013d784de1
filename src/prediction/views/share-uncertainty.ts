import { macrostateFractions } from "../../equilibrium/titration.js";
import { uncertaintyOf } from "../../ml/network/uncertainty.js";
import type { Population } from "./populations.js";
import type { Prediction } from "./prediction.js";

/**
 * Half the range over which a form's fraction moves when the log of its odds is one standard deviation off either
 * way. For a molecule with one site, that deviation is the pKa's own. Needs an analysed molecule.
 */
export function shareUncertainty({ microstate, fraction, conditions }: Population): number {
  if (fraction >= 1) return 0;
  const { molecule } = microstate;
  const { summary, system, record } = molecule;
  const { sites } = record.energetics;
  const totals = macrostateFractions(summary.logSums, conditions.pH);
  const weights = sites.map(({ symmetryClass }, site) => {
    const mean = totals.reduce(
      (sum, total, protons) => sum + total * system.macrostates[protons].occupancy[site],
      0,
    );
    // A form stands for all its equivalents, in which equivalent sites take turns to hold the proton.
    const twins = microstate.state.filter((_, twin) => sites[twin].symmetryClass === symmetryClass);
    const held = twins.reduce((sum, protons) => sum + protons) / twins.length;
    return Math.max(-1, Math.min(1, (held - mean) / (1 - fraction)));
  });
  const deviation = uncertaintyOf(record.energetics, weights) * leftByCorrection(molecule, weights);
  const spread = 10 ** molecule.widened(deviation, microstate.charge);
  const withOdds = (factor: number) => (factor * fraction) / (factor * fraction + 1 - fraction);
  return (withOdds(spread) - withOdds(1 / spread)) / 2;
}

/** The part of the network's uncertainty that a library has left, over the sites that matter. */
function leftByCorrection(molecule: Prediction, weights: readonly number[]): number {
  const raw = molecule.appliedCorrection?.raw;
  const total = weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
  if (!raw || total === 0) return 1;
  const left = molecule.sites.map((site) => molecule.uncertaintyAt(site) / raw.uncertaintyAt(site));
  return weights.reduce((sum, weight, site) => sum + Math.abs(weight) * left[site], 0) / total;
}

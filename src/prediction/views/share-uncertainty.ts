import { macrostateFractions } from "../../equilibrium/titration.js";
import { uncertaintyOf } from "../../ml/network/uncertainty.js";
import type { Population } from "./populations.js";

/**
 * Half the range over which a form's fraction moves when the log of its odds is one standard deviation off either
 * way. For a molecule with one site, that deviation is the pKa's own. Needs an analysed molecule.
 */
export function shareUncertainty({ microstate, fraction, conditions }: Population): number {
  if (fraction >= 1) return 0;
  const { summary, system, record } = microstate.molecule;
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
  const spread =
    10 ** microstate.molecule.widened(uncertaintyOf(record.energetics, weights), microstate.charge);
  const withOdds = (factor: number) => (factor * fraction) / (factor * fraction + 1 - fraction);
  return (withOdds(spread) - withOdds(1 / spread)) / 2;
}

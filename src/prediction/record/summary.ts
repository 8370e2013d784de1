import { SUPPORTED_RANGE } from "../../equilibrium/active-sites.js";
import { locateSteps } from "../../equilibrium/locate-steps.js";
import { macrostateFractions } from "../../equilibrium/titration.js";
import { solveInOctanol } from "../../equilibrium/transfer.js";
import { uncertaintyOf } from "../../ml/network/uncertainty.js";
import { rounded } from "../../rounded.js";
import { DEFAULT_MIN_FRACTION, DEFAULT_PH, MICROSTATES_PER_CHARGE } from "../limits.js";
import type { RecordSummary } from "./record.js";
import type { SiteSystem } from "./site-system.js";

/** A macrostate is simple when one microstate holds this much of it. */
const SIMPLE_SHARE = 0.9;
const NARROW_SEARCH = 12;

export function summarise(system: SiteSystem): RecordSummary {
  const { energetics, macrostates } = system;
  const logSums = macrostates.map(({ logSum }) => rounded(logSum, 9));
  const totals = macrostateFractions(logSums, DEFAULT_PH);
  // Most charges need only their main form. Those present at the default pH, and the two on each side that
  // the search comes through, need the whole list.
  const isNearDefault = (protons: number) =>
    totals.some((total, other) => total >= DEFAULT_MIN_FRACTION && Math.abs(other - protons) <= 2);
  const forms = system.formsWithin(-Math.log10(DEFAULT_MIN_FRACTION), (protons) =>
    isNearDefault(protons) ? MICROSTATES_PER_CHARGE : NARROW_SEARCH,
  );
  const isMixed = forms.map(([main]) => !main || system.shareOf(main, logSums) < SIMPLE_SHARE);

  const steps = locateSteps(energetics, macrostates)
    .filter(({ pKa }) => pKa >= SUPPORTED_RANGE.min && pKa <= SUPPORTED_RANGE.max)
    .map(({ protons, shares, site, kind }) => ({
      protons,
      uncertainty: rounded(uncertaintyOf(energetics, shares, energetics.bareCharge + protons + 1), 3),
      site,
      kind,
      isComplex: isMixed[protons] || isMixed[protons + 1],
    }));

  const mainForms = totals
    .flatMap((total, protons) =>
      forms[protons].map((form) => ({ form, fraction: total * system.shareOf(form, logSums) })),
    )
    .filter(({ fraction }) => fraction >= DEFAULT_MIN_FRACTION)
    .sort((first, second) => second.fraction - first.fraction)
    .map(({ form }) => [form.state.join(""), form.multiplicity] as const);
  const octanolSums = solveInOctanol(energetics, energetics.transfer, energetics.bareCharge).map(
    ({ logSum }) => rounded(logSum, 6),
  );
  return { logSums, octanolSums, steps, mainForms };
}

import { SUPPORTED_RANGE } from "../../equilibrium/active-sites.js";
import type { Macrostate } from "../../equilibrium/macrostate.js";
import { macroPKas, macrostateFractions } from "../../equilibrium/titration.js";
import { uncertaintyOf } from "../../ml/network/uncertainty.js";
import { rounded } from "../../rounded.js";
import { groupCharge, preferringKind, tautomerGroupOf } from "./ionisation.js";
import { DEFAULT_MIN_FRACTION, DEFAULT_PH, MICROSTATES_PER_CHARGE } from "../limits.js";
import type { Energetics, SiteKind, StepRecord, Summary } from "./record.js";
import type { SiteSystem } from "./site-system.js";

/** A macrostate is simple when one microstate holds this much of it. */
const SIMPLE_SHARE = 0.9;
/** Sites whose shares of a step differ by less than this are taken as tied. */
const TIE = 0.01;
const REAL_SHARE = 0.1;
const NARROW_SEARCH = 12;

export function summarise(system: SiteSystem): Summary {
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

  const steps: StepRecord[] = [];
  macroPKas(logSums).forEach((value, protons) => {
    if (value < SUPPORTED_RANGE.min || value > SUPPORTED_RANGE.max) return;
    const [lower, upper] = [macrostates[protons], macrostates[protons + 1]];
    steps.push({
      protons,
      uncertainty: rounded(uncertaintyOf(energetics, protonsLost(upper, lower)), 3),
      ...mainSite(energetics, upper, lower, steps),
      isComplex: isMixed[protons] || isMixed[protons + 1],
    });
  });

  const mainForms = totals
    .flatMap((total, protons) =>
      forms[protons].map((form) => ({ form, fraction: total * system.shareOf(form, logSums) })),
    )
    .filter(({ fraction }) => fraction >= DEFAULT_MIN_FRACTION)
    .sort((first, second) => second.fraction - first.fraction)
    .map(({ form }) => [form.state.join(""), form.multiplicity] as const);
  return { logSums, steps, mainForms };
}

/** How much of a step's proton each site gives up. This is also how far its pKa moves the step's. */
export function protonsLost(upper: Macrostate, lower: Macrostate): number[] {
  return upper.occupancy.map((held, site) => held - lower.occupancy[site]);
}

/** The atom that a chemist would write the value beside, and whether the step is an acid's or a base's. */
function mainSite(
  energetics: Energetics,
  upper: Macrostate,
  lower: Macrostate,
  earlier: readonly StepRecord[],
): { site: number; kind: SiteKind } {
  const lost = protonsLost(upper, lower);
  const groups = lost.map((_, site) => tautomerGroupOf(energetics, site));
  const lostByGroup = groups.map((group) => group.sites.reduce((sum, site) => sum + lost[site], 0));
  // Among ties the least used wins, so that the two steps of piperazine go to its two nitrogens.
  const largest = (sites: readonly number[], share: number[], uses: (site: number) => number) => {
    const top = Math.max(...sites.map((site) => share[site]));
    return sites.filter((site) => share[site] > top - TIE).sort((a, b) => uses(a) - uses(b))[0];
  };
  const usesOf = (...sites: readonly number[]) => earlier.filter((step) => sites.includes(step.site)).length;

  const groupUses = (site: number) => usesOf(...groups[site].sites);
  // An atom with one proton gets one value, as long as another atom has a real part in the step.
  const free = [...lost.keys()].filter(
    (site) => lostByGroup[site] > REAL_SHARE && groupUses(site) < groups[site].sites.length,
  );
  const group = groups[largest(free.length > 0 ? free : [...lost.keys()], lostByGroup, groupUses)];
  const kind =
    groupCharge(group, upper.occupancy) + groupCharge(group, lower.occupancy) > 0 ? "base" : "acid";
  const changing = group.sites.filter((site) => lost[site] > REAL_SHARE * lostByGroup[site]);
  const candidates = preferringKind(energetics, changing.length > 0 ? changing : group.sites, kind);
  return { site: largest(candidates, lost, usesOf), kind };
}

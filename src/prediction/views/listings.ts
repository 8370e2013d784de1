import { AQUEOUS_RANGE } from "../../equilibrium/active-sites.js";
import { flipped, logWeight, type PHRange } from "../../equilibrium/energy-model.js";
import { allStates } from "../../equilibrium/likeliest-states.js";
import { macrostateFractions, pHWithMeanProtons } from "../../equilibrium/titration.js";
import { rounded } from "../../rounded.js";
import { RequestError } from "../../errors.js";
import { checkFraction, checkListLimit, MAX_SITES_FOR_ALL } from "../limits.js";
import { macroPKas, type MacroStep } from "./macro-step.js";
import { Microstate, microstatesByProtons, Transition } from "./microstate.js";
import type { Prediction } from "./prediction.js";

export interface Selection {
  /** A microstate matters when it reaches this fraction at some pH in the range. */
  readonly minFraction: number;
  /** When more matter, the main one of each populated charge is kept, and then those with the highest peaks. */
  readonly limit: number;
}

export interface LadderStep {
  readonly macroPKa: MacroStep;
  readonly protonated: Microstate;
  readonly deprotonated: Microstate;
  readonly pKa: number;
  /** Null when other protons move as well. */
  readonly transition: Transition | null;
}

/** A charge that reaches this fraction is populated. */
const POPULATED = 0.01;

/**
 * The microstates that reach a fraction somewhere in the range, highest peak first. The main one of each
 * populated charge leads: where many forms share a charge, as in hexahistidine, none has a high peak.
 */
export function microstatesReaching(
  molecule: Prediction,
  minFraction: number,
  range = AQUEOUS_RANGE,
): Microstate[] {
  checkFraction(minFraction);
  const { logSums } = molecule.summary;
  return microstatesByProtons(molecule)
    .flatMap((microstates, protons) => {
      const top = macrostateFractions(logSums, pHWithMeanProtons(logSums, protons, range))[protons];
      return microstates.map((microstate, rank) => ({
        microstate,
        peak: top * microstate.shareOfCharge,
        leads: rank === 0 && top >= POPULATED,
      }));
    })
    .filter(({ peak }) => peak >= minFraction)
    .sort((first, second) => Number(second.leads) - Number(first.leads) || second.peak - first.peak)
    .map(({ microstate }) => microstate);
}

/** From the highest charge down, and within a charge the most populated first. */
export function listMicrostates(molecule: Prediction, selection: Selection, range?: PHRange): Microstate[] {
  checkListLimit(selection.limit);
  return microstatesReaching(molecule, selection.minFraction, range)
    .slice(0, selection.limit)
    .sort((first, second) => second.protons - first.protons);
}

/** The transitions that join two of the microstates, each equivalent one once. */
export function transitionsAmong(microstates: readonly Microstate[]): Transition[] {
  const listed = new Set(microstates.map((microstate) => microstate.key));
  return microstates
    .flatMap((microstate) => microstate.deprotonations)
    .filter((transition) => listed.has(transition.deprotonated.key));
}

/** All N·2^(N−1) transitions, however rare, and with equivalent ones kept apart. */
export function allTransitions(molecule: Prediction): Transition[] {
  const { sites, system } = molecule;
  if (sites.length > MAX_SITES_FOR_ALL) {
    const message =
      `All transitions can be listed for up to ${MAX_SITES_FOR_ALL} sites, and this molecule has ` +
      `${sites.length}. Leave out "all", and lower minFraction instead.`;
    throw new RequestError("LIMIT_EXCEEDED", message, { limit: MAX_SITES_FOR_ALL });
  }
  return allStates(system.energetics)
    .filter(({ state }) => !system.isPhantom(state))
    .map(({ state }) => new Microstate(molecule, state))
    .sort((first, second) => second.protons - first.protons)
    .flatMap((protonated) =>
      protonated.protonatedSites
        .map(
          (site) =>
            new Transition(protonated, new Microstate(molecule, flipped(protonated.state, site.index)), site),
        )
        .filter((transition) => !system.isPhantom(transition.deprotonated.state)),
    );
}

/** The main microstate of each charge and the steps between them, from the highest charge down. */
export function ladder(molecule: Prediction, range: PHRange): LadderStep[] {
  const steps: LadderStep[] = [];
  for (const macroPKa of macroPKas(molecule, range).sort((a, b) => b.fromCharge - a.fromCharge)) {
    const { upper, lower } = macroPKa.sides;
    // Carrying the last arrangement on keeps atom indices coherent when sites are equivalent.
    const previous = steps.at(-1)?.deprotonated;
    const protonated = previous?.key === upper[0].key ? previous : upper[0];
    const transition =
      protonated.deprotonations.find(({ deprotonated }) => deprotonated.key === lower[0].key) ?? null;
    const deprotonated = transition?.deprotonated ?? lower[0];
    const { energetics } = molecule.record;
    const pKa = rounded(
      logWeight(energetics, protonated.state) - logWeight(energetics, deprotonated.state),
      3,
    );
    steps.push({ macroPKa, protonated, deprotonated, pKa, transition });
  }
  return steps;
}

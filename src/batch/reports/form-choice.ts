/** Which of a molecule's forms `protonate` writes. */
import type { TautomerComparison } from "../../depict/drawn-tautomer.js";
import { macrostateFractions, pHWithMeanProtons } from "../../equilibrium/titration.js";
import type { Conditions } from "../../prediction/conditions.js";
import { dominantForm, type Population, populations } from "../../prediction/views/populations.js";
import type { Prediction } from "../../prediction/views/prediction.js";

export interface FormChoices {
  /** Gives every form that holds this much, and not only the dominant one. With `window`, by default 0.1. */
  readonly minFraction?: number;
  /** Gives every form that holds `minFraction` at some pH within this many units, from 0 to 7. */
  readonly window?: number;
  /** Gives both configurations of a protonated amine, unless a pose fixes one. By default, on with `window`. */
  readonly amineIsomers?: boolean;
  /** Keeps the tautomer that was drawn, however rare it is. */
  readonly keepTautomer?: boolean;
  /** Draws every hydrogen in each molblock. */
  readonly addHydrogens?: boolean;
}

export const WINDOW_RANGE = { min: 0, max: 7 };
const WINDOW_FRACTION = 0.1;
/** One log unit, or 1.4 kcal/mol: less than a pose's hydrogen bonds can repay, and about the prediction's error. */
const CLEARLY_LIKELIER = 10;

/** Largest first. The dominant form is there however small its fraction. */
export function likelyForms(molecule: Prediction, conditions: Conditions & FormChoices): Population[] {
  const { minFraction, window } = conditions;
  if (window === undefined) {
    const above = minFraction === undefined ? [] : populations(molecule, conditions, minFraction);
    return above.length > 0 ? above : [dominantForm(molecule, conditions)];
  }
  const { logSums } = molecule.at(conditions).summary;
  const range = { min: conditions.pH - window, max: conditions.pH + window };
  const peaks = logSums.map(
    (_, protons) => macrostateFractions(logSums, pHWithMeanProtons(logSums, protons, range))[protons],
  );
  return populations(molecule, conditions, 0).filter(
    ({ microstate }, rank) =>
      rank === 0 || peaks[microstate.protons] * microstate.shareOfCharge >= (minFraction ?? WINDOW_FRACTION),
  );
}

const canReplace = (rival: Population, form: Population, { keepTautomer }: FormChoices): boolean =>
  rival.microstate.protons === form.microstate.protons &&
  (keepTautomer === true || rival.fraction * CLEARLY_LIKELIER >= form.fraction);

/** The chosen forms, and any others that could stand in for one as the drawn tautomer. Largest first. */
export function withRivals(chosen: readonly Population[], choices: FormChoices): Population[] {
  const [{ microstate, conditions }] = chosen;
  return populations(microstate.molecule, conditions, 0).filter((rival) =>
    chosen.some((form) => canReplace(rival, form, choices)),
  );
}

/**
 * The drawn tautomer of each chosen form takes its place. In a list it only joins it, unless it is to be kept.
 * `comparisons` run parallel to `rivals`.
 */
export function favourDrawn(
  chosen: readonly Population[],
  rivals: readonly Population[],
  comparisons: readonly TautomerComparison[],
  choices: FormChoices,
): Population[] {
  const isList = !choices.keepTautomer && (choices.window ?? choices.minFraction) !== undefined;
  const wanted = chosen.flatMap((form) => {
    const own = rivals.findIndex(({ microstate }) => microstate.key === form.microstate.key);
    const tautomers = [...rivals.keys()].filter(
      (rival) =>
        comparisons[rival].family === comparisons[own].family && canReplace(rivals[rival], form, choices),
    );
    const [nearest] = tautomers.sort((a, b) => comparisons[a].moves - comparisons[b].moves);
    return isList ? [own, nearest] : [nearest];
  });
  return rivals.filter((_, rival) => wanted.includes(rival));
}

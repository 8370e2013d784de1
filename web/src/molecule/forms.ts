import { chargeColour } from "../ui/colours.js";
import type { Prediction } from "./operations.js";

/** A form that never reaches this fraction is rare: it has no letter and no curve, unless it leads its charge. */
export const NOTABLE = 0.01;

/** When the forms that are not listed hold this much, the molecule has too many to show. */
export const SCATTERED = 0.05;

const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];

type Curves = Prediction["curves"];
type Curve = Curves["microstates"][number];

/** A microstate, with the letter, colour and dash that stand for it in every figure. */
export type Form = Curve["microstate"] & {
  fractions: number[];
  peak: number;
  /** Whether it is the largest of its charge. */
  isMain: boolean;
  letter?: string;
  colour: string;
  dash: string;
};

/** From the highest charge down. Charges that are never notable are left out. */
export function formsOf({ microstates, charges }: Pick<Curves, "microstates" | "charges">): Form[] {
  const forms: Form[] = [];
  let letters = 0;
  for (const { microstate, fractions } of microstates) {
    if (!charges.some(({ charge }) => charge === microstate.charge)) continue;
    const peak = Math.max(...fractions);
    const rank = forms.filter(({ charge }) => charge === microstate.charge).length;
    forms.push({
      ...microstate,
      fractions,
      peak,
      isMain: rank === 0,
      letter: peak < NOTABLE && rank > 0 ? undefined : letterAt(letters++),
      colour: chargeColour(microstate.charge),
      dash: DASHES[rank % DASHES.length],
    });
  }
  return forms;
}

/** A to Z, then AA, as in a spreadsheet. */
function letterAt(index: number): string {
  return (index < 26 ? "" : letterAt(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** The forms worth showing at one point of the curves, largest first, and the share of all the others. */
export function rankedAt(forms: readonly Form[], point: number) {
  const all = forms
    .filter(({ letter }) => letter)
    .map((form) => ({ form, fraction: form.fractions[point] }))
    .sort((first, second) => second.fraction - first.fraction);
  const restOf = (listed: typeof all) => 1 - listed.reduce((sum, { fraction }) => sum + fraction, 0);
  // A minor form would then stand in the list while larger ones are missing from it.
  const isScattered = restOf(all) >= SCATTERED;
  const ranked = all.filter(
    ({ form, fraction }, rank) => rank === 0 || fraction >= (isScattered && !form.isMain ? NOTABLE : 0.001),
  );
  return { ranked, others: restOf(ranked) };
}

/** The form that the pointer or the focus is on, which every figure brings forward. */
export interface Spotlight {
  key: string | undefined;
  set: (key: string | undefined) => void;
  open: (key: string) => void;
}

export function spotlightEvents({ set, open }: Spotlight, key: string) {
  const [enter, leave] = [() => set(key), () => set(undefined)];
  return {
    onPointerEnter: enter,
    onFocus: enter,
    onPointerLeave: leave,
    onBlur: leave,
    onClick: () => open(key),
  };
}

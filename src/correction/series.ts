/**
 * Gives the values of a series one step. Where the model misses a whole series by half the gap between two steps,
 * some of its values lie nearer to the wrong one, and would teach every analogue a pKa that does not exist.
 */
import { median, pairs } from "d3-array";
import { likenessOf, type Outline } from "../ml/similarity/likeness.js";
import { unpackIntegers } from "../ml/similarity/packed-integers.js";
import { candidatesOf, FARTHEST_ASSIGNED, type Placements, type Value } from "./place.js";
import type { StepProfile } from "./tasks.js";

/** Two neighbouring steps, of which a molecule's measurements take only one. */
interface Choice {
  readonly value: Value;
  readonly steps: readonly [lower: StepProfile, upper: StepProfile];
  readonly placed?: StepProfile;
}

/** How one molecule that faced a choice lies: its value less each of the two steps. */
interface Vote {
  readonly outline: Outline;
  readonly misses: readonly number[];
  readonly statedSide?: number;
}

/** Molecules that are less alike than this are not of one series. */
const MIN_LIKENESS = 0.3;
/** How much worse a value may fit its series than it fits the step that is nearest, and still follow. */
const LOYALTY = 1;
/** Keeps the time for a large library linear. */
const MAX_VOTES_READ = 1000;

const keyOf = ({ steps: [lower, upper] }: Choice): string =>
  `${lower.fromCharge} ${upper.fromCharge} ${lower.group} ${upper.group}`;
const outlineOf = ({ rows }: Value): Outline => unpackIntegers(rows[0].profile.outline);
const missesOf = ({ value, steps }: Choice): number[] => steps.map(({ raw }) => value.pKa - raw);
const isBetween = ({ value: { pKa }, steps }: Choice): boolean => pKa > steps[0].raw && pKa < steps[1].raw;

function choicesIn(placements: Placements): Choice[] {
  const taken = new Set([...placements.values()].map((step) => step?.fromCharge));
  return [...placements].flatMap(([value, placed]) =>
    pairs(candidatesOf(value))
      .map((steps): Choice => ({ value, steps, placed }))
      .filter(({ steps }) => steps.every((step) => step === placed || !taken.has(step.fromCharge)))
      .filter((choice) => (placed ? choice.steps.includes(placed) : isBetween(choice))),
  );
}

function isOpen(choice: Choice): boolean {
  const { value, steps, placed } = choice;
  const isInReach = (step: StepProfile) =>
    step !== placed && Math.abs(value.pKa - step.raw) <= FARTHEST_ASSIGNED + LOYALTY;
  return value.fromCharge === undefined && isBetween(choice) && steps.some(isInReach);
}

/** Whether other molecules could change these placements. */
export const dependsOnSeries = (placements: Placements): boolean => choicesIn(placements).some(isOpen);

export class Series {
  private readonly votes = new Map<string, Vote[]>();

  /** Returns what it is given. */
  add(placements: Placements): Placements {
    for (const choice of choicesIn(placements)) {
      const { value, steps, placed } = choice;
      if (!placed && value.fromCharge !== undefined) continue;
      const statedSide = value.fromCharge === undefined ? undefined : steps.indexOf(placed!);
      const vote = { outline: outlineOf(value), misses: missesOf(choice), statedSide };
      if (!this.votes.get(keyOf(choice))?.push(vote)) this.votes.set(keyOf(choice), [vote]);
    }
    return placements;
  }

  /** The same, with each open value on the step that its analogues take. */
  reconsider(placements: Placements): Placements {
    const revised = new Map(placements);
    for (const choice of choicesIn(placements).filter(isOpen)) {
      const step = this.stepOfSeries(choice);
      const isFree = ![...revised.values()].some((other) => other?.fromCharge === step?.fromCharge);
      if (step && isFree) revised.set(choice.value, step);
    }
    return revised;
  }

  private stepOfSeries(choice: Choice): StepProfile | undefined {
    const all = this.votes.get(keyOf(choice)) ?? [];
    const [outline, stride] = [outlineOf(choice.value), Math.ceil(all.length / MAX_VOTES_READ)];
    const analogues = all.filter(
      (vote, position) => position % stride === 0 && likenessOf(vote.outline, outline) >= MIN_LIKENESS,
    );
    // The value's own vote is among them.
    if (analogues.length < 2) return undefined;
    const stated = analogues.filter(({ statedSide }) => statedSide !== undefined);
    const voters = stated.length > 0 ? stated : analogues;
    const leaning = median(voters, ({ misses: [lower, upper], statedSide }) =>
      statedSide === undefined ? lower + upper : statedSide - 0.5,
    )!;
    const side = Number(leaning > 0);
    const usualMiss = median(voters, ({ misses }) => misses[side])!;
    if (stated.length === 0 && Math.abs(usualMiss) > FARTHEST_ASSIGNED) return undefined;
    const misses = missesOf(choice);
    const nearest = Math.min(...misses.map(Math.abs));
    const follows = Math.abs(misses[side] - usualMiss) < nearest + LOYALTY;
    return follows && Math.abs(misses[side]) <= FARTHEST_ASSIGNED + LOYALTY ? choice.steps[side] : undefined;
  }
}

/** Gives each value of one molecule a predicted step, by what it states and by where it lies. */
import { least, median } from "d3-array";
import { agreed } from "../measurements/curate.js";
import { groupRepeats } from "../measurements/duplicates.js";
import { describeStep } from "../measurements/measurement.js";
import { pairInOrder } from "../measurements/pair-in-order.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { ProfiledRow } from "./rows.js";
import type { StepProfile } from "./tasks.js";

/** Rows that lie close enough to be one value, or that state the same step. */
export interface Value {
  readonly rows: readonly ProfiledRow[];
  /** At the default conditions. */
  readonly pKa: number;
  readonly fromCharge?: number;
  readonly parentAtom?: number;
  readonly kind?: SiteKind;
}

/** A molecule's values, each with its step if one fits. */
export type Placements = ReadonlyMap<Value, StepProfile | undefined>;

/** A value farther than this from a step is taken for something else, unless it names that step. */
export const FARTHEST_ASSIGNED = 4;

/** What the row would have read at the default conditions, were it of this step. */
export function atDefaultConditions({ pKa, profile }: ProfiledRow, fromCharge?: number): number {
  const step = profile.steps.find((each) => each.fromCharge === fromCharge);
  return step?.atConditions ? step.raw + (pKa - step.atConditions.raw) / step.atConditions.slope : pKa;
}

function valuesOf(rows: readonly ProfiledRow[]): Value[] {
  const entries = rows.map((source) => {
    const { parent, fromCharge, parentAtom, steps } = source.profile;
    const likeliest = fromCharge ?? least(steps, ({ raw }) => Math.abs(raw - source.pKa))?.fromCharge;
    const row = { ...source, pKa: atDefaultConditions(source, likeliest), source };
    return { parent, fromCharge, parentAtom, row };
  });
  return groupRepeats(entries).map((group) => ({
    rows: group.map(({ row }) => row.source),
    pKa: median(group, ({ row }) => row.pKa)!,
    fromCharge: agreed(group.map(({ fromCharge }) => fromCharge)),
    parentAtom: agreed(group.map(({ parentAtom }) => parentAtom)),
    kind: agreed(group.map(({ row }) => row.kind)),
  }));
}

const listSteps = (steps: readonly StepProfile[]): string =>
  steps
    .map(({ raw, fromCharge, kind }) => `${raw.toFixed(2)} (${kind}, ${describeStep(fromCharge)})`)
    .join(", ");

/** As seen from a row that names the atom, if one does. */
function stepsOf({ rows, parentAtom }: Value): readonly StepProfile[] {
  const profiles = rows.map(({ profile }) => profile);
  return (profiles.find((profile) => profile.parentAtom === parentAtom) ?? profiles[0]).steps;
}

/** The steps that fit what a value says of its atom and its kind. */
export function candidatesOf(value: Value): StepProfile[] {
  const steps = stepsOf(value);
  return value.parentAtom === undefined
    ? steps.filter(({ kind }) => kind === (value.kind ?? kind))
    : steps.filter(({ isOnNamedAtom }) => isOnNamedAtom);
}

export const isNear = ({ pKa }: Value, { raw }: StepProfile): boolean =>
  Math.abs(pKa - raw) <= FARTHEST_ASSIGNED;

export function whyUnassigned(value: Value): string {
  const [steps, candidates] = [stepsOf(value), candidatesOf(value)];
  if (steps.length === 0) return "The model finds no pKa from -2 to 16 in this molecule.";
  const predicted = `The model predicts ${listSteps(steps)}.`;
  if (value.fromCharge !== undefined) {
    return `No step goes from charge ${describeStep(value.fromCharge)}. ${predicted}`;
  }
  if (candidates.length === 0) {
    const subject =
      value.parentAtom === undefined
        ? `is that of ${value.kind === "acid" ? "an acid" : "a base"}`
        : "belongs to the named atom";
    return `No step ${subject}. ${predicted}`;
  }
  return candidates.some((step) => isNear(value, step))
    ? `Other measurements of this molecule take the steps that would fit. ${predicted} Give fromCharge to say which it is.`
    : `No step that it could belong to lies within ${FARTHEST_ASSIGNED} units. ${predicted} Give fromCharge to choose one.`;
}

/** Stated steps come first, then values with the fewest candidates, each group in order. */
function assignMolecule(values: readonly Value[]): Map<Value, number> {
  const charges = new Map<Value, number>();
  const groups = new Map<string, Value[]>();
  for (const value of values) {
    const { fromCharge } = value;
    if (fromCharge === undefined) {
      const key = candidatesOf(value)
        .map((step) => step.fromCharge)
        .join();
      groups.getOrInsert(key, []).push(value);
    } else if (stepsOf(value).some((step) => step.fromCharge === fromCharge)) charges.set(value, fromCharge);
  }
  const stated = [...charges];
  const fits = (value: Value, step: StepProfile): boolean =>
    isNear(value, step) &&
    stated.every(([other, fromCharge]) => value.pKa > other.pKa === step.fromCharge < fromCharge);

  for (const group of [...groups.values()].sort(
    (a, b) => candidatesOf(a[0]).length - candidatesOf(b[0]).length,
  )) {
    const taken = new Set(charges.values());
    const free = candidatesOf(group[0]).filter(
      (step) => !taken.has(step.fromCharge) && group.some((value) => fits(value, step)),
    );
    const pairs = pairInOrder(
      group.filter((value) => free.some((step) => fits(value, step))),
      free.map((step) => ({ pKa: step.raw, step })),
    );
    for (const [value, { step }] of pairs) if (fits(value, step)) charges.set(value, step.fromCharge);
  }
  return charges;
}

/** `rows` are all those of one molecule. */
export function placeValues(rows: readonly ProfiledRow[]): Placements {
  const values = valuesOf(rows).sort((a, b) => a.pKa - b.pKa);
  const charges = assignMolecule(values);
  return new Map(
    values.map((value) => [
      value,
      stepsOf(value).find(({ fromCharge }) => fromCharge === charges.get(value)),
    ]),
  );
}

/** The step that a value with none was most likely meant for. */
export function likeliestStep(value: Value): StepProfile | undefined {
  return value.fromCharge === undefined
    ? least(candidatesOf(value), ({ raw }) => Math.abs(raw - value.pKa))
    : undefined;
}

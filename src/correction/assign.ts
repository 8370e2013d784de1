/** Decides which predicted step each of a library's measurements belongs to. */
import { byMolecule, mergeIdentified } from "../measurements/curate.js";
import { type CuratedMeasurement, describeStep, type ParentIdentity } from "../measurements/measurement.js";
import { pairInOrder } from "../measurements/pair-in-order.js";
import type { Profile, StepProfile } from "./tasks.js";
import type { LibraryRow } from "./rows.js";

export enum AssignedBy {
  CHARGE_STEP = "CHARGE_STEP",
  ATOM = "ATOM",
  VALUE = "VALUE",
}

/** One step of one molecule, with the mean of its measurements. */
export interface AssignedValue {
  readonly parent: ParentIdentity;
  readonly pKa: number;
  readonly step: StepProfile;
  readonly outline: string;
  readonly by: AssignedBy;
  readonly rows: readonly LibraryRow[];
}

export interface Assignments {
  readonly values: AssignedValue[];
  /** Why each of the other rows is not used, by its id. */
  readonly problems: Map<number, string>;
}

/** A value farther than this from a step is taken for something else, unless it names that step. */
export const FARTHEST_ASSIGNED = 4;

type Value = CuratedMeasurement<LibraryRow, ParentIdentity>;

const listSteps = (steps: readonly StepProfile[]): string =>
  steps
    .map(({ raw, fromCharge, kind }) => `${raw.toFixed(2)} (${kind}, ${describeStep(fromCharge)})`)
    .join(", ");

/** As seen from a row that names the atom, if one does. */
function stepsOf({ rows, parentAtom }: Value): readonly StepProfile[] {
  const profiles = rows.map(({ profile }) => profile as Profile);
  return (profiles.find((profile) => profile.parentAtom === parentAtom) ?? profiles[0]).steps;
}

/** The steps that fit what a value says of its atom and its kind. */
function candidatesOf(value: Value): StepProfile[] {
  const steps = stepsOf(value);
  return value.parentAtom === undefined
    ? steps.filter(({ kind }) => kind === (value.kind ?? kind))
    : steps.filter(({ isOnNamedAtom }) => isOnNamedAtom);
}

const isNear = ({ pKa }: Value, { raw }: StepProfile): boolean => Math.abs(pKa - raw) <= FARTHEST_ASSIGNED;

function whyUnassigned(value: Value): string {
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
    ? `Other measurements of this molecule take the steps that would fit. ${predicted} Give fromCharge to average it with one of them.`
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
      groups.set(key, [...(groups.get(key) ?? []), value]);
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

/** `rows` must hold all the library's rows of each molecule in it, since repeats are averaged. */
export function assignRows(rows: readonly LibraryRow[]): Assignments {
  const records = new Map(rows.map(({ record }) => [record, []]));
  const { measurements, dropped } = mergeIdentified(
    rows.map((row) => ({ ...row, fields: records.get(row.record) })),
    rows.map(({ profile }) => profile),
  );
  const problems = new Map(dropped.map(({ row, message }) => [row.id, message]));
  const values = byMolecule(measurements).flatMap((molecule) => {
    const charges = assignMolecule(molecule);
    return molecule.flatMap((value): AssignedValue[] => {
      const { parent, pKa, rows, fromCharge, parentAtom } = value;
      const step = stepsOf(value).find((each) => each.fromCharge === charges.get(value));
      const by =
        fromCharge !== undefined
          ? AssignedBy.CHARGE_STEP
          : parentAtom !== undefined
            ? AssignedBy.ATOM
            : AssignedBy.VALUE;
      if (step) return [{ parent, pKa, step, outline: (rows[0].profile as Profile).outline, by, rows }];
      const problem = whyUnassigned(value);
      for (const { id } of rows) problems.set(id, problem);
      return [];
    });
  });
  return { values, problems };
}

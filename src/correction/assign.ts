/** Decides which predicted step each of a library's measurements belongs to, and which of them to use. */
import { groups, mean } from "d3-array";
import { SUPPORTED_RANGE } from "../equilibrium/active-sites.js";
import { outlierTest } from "../measurements/curate.js";
import type { ParentIdentity } from "../measurements/measurement.js";
import { averageNote, conflictNote, FARTHEST_REPEAT, farNote, type Note } from "./notes.js";
import {
  atDefaultConditions,
  isNear,
  likeliestStep,
  type Placements,
  placeValues,
  type Value,
  whyUnassigned,
} from "./place.js";
import { isProfiled, type PKaRow, type ProfiledRow } from "./rows.js";
import { Series } from "./series.js";
import type { StepProfile } from "./tasks.js";

export enum AssignedBy {
  CHARGE_STEP = "CHARGE_STEP",
  ATOM = "ATOM",
  VALUE = "VALUE",
  SERIES = "SERIES",
}

interface StepValue {
  readonly parent: ParentIdentity;
  /** At the default conditions. */
  readonly pKa: number;
  readonly step: StepProfile;
  readonly rows: readonly ProfiledRow[];
}

/** One step of one molecule, with the mean of its measurements. */
export interface AssignedValue extends StepValue {
  readonly outline: string;
  readonly by: AssignedBy;
}

/** A value that is not used, with the step that it was most likely meant for. */
export interface SetAsideValue extends StepValue {
  readonly reason: string;
}

export class Assignments {
  readonly values: AssignedValue[] = [];
  readonly setAside: SetAsideValue[] = [];
  /** Why a row is not used, by its id. */
  readonly problems = new Map<number, string>();
  readonly notes = new Map<number, Note[]>();

  note({ id }: ProfiledRow, note?: Note): void {
    if (note) this.notes.getOrInsert(id, []).push(note);
  }

  leaveOut(row: ProfiledRow, problem: string, step: StepProfile | undefined, reason: string): void {
    this.problems.set(row.id, problem);
    if (step) this.setAside.push({ parent: row.profile.parent, pKa: row.pKa, step, rows: [row], reason });
  }
}

const { min: LOWEST, max: HIGHEST } = SUPPORTED_RANGE;
const isSupported = ({ pKa }: ProfiledRow): boolean => pKa >= LOWEST && pKa <= HIGHEST;

/** In a fixed order, so that ties do not depend on the order in which rows were added. */
export function byParent(rows: readonly PKaRow[]): ProfiledRow[][] {
  return groups(rows.filter(isProfiled), ({ profile }) => profile.parent.smiles)
    .sort(([first], [second]) => (first < second ? -1 : 1))
    .map(([, own]) => own);
}

/** Averages the rows of one step. Nothing says which of two conflicting values is right, so neither is used. */
function mergeRepeats(all: ProfiledRow[], step: StepProfile, by: AssignedBy, into: Assignments): void {
  const valueOf = (row: ProfiledRow) => atDefaultConditions(row, step.fromCharge);
  const rows = all.filter(isSupported);
  const isOutlier = outlierTest(rows.map(valueOf), FARTHEST_REPEAT);
  const kept = rows.filter((row) => !isOutlier(valueOf(row)));
  const pKa = mean(kept, valueOf);
  for (const row of all) {
    into.note(row, farNote(valueOf(row), step));
    if (!isSupported(row)) {
      const range = `outside the range of ${LOWEST} to ${HIGHEST}`;
      into.leaveOut(row, `${row.pKa} lies ${range} that corrections cover.`, step, `it lies ${range}`);
    } else if (isOutlier(valueOf(row))) {
      const conflict = conflictNote(row, rows);
      into.note(row, conflict);
      into.leaveOut(row, conflict.message, step, "another value for its step conflicts with it");
    } else if (kept.length > 1) into.note(row, averageNote(row, kept, pKa!));
  }
  if (pKa === undefined) return;
  const { parent, outline } = kept[0].profile;
  into.values.push({ parent, pKa, step, outline, by, rows: kept });
}

function assignedBy({ fromCharge, parentAtom }: Value, wasMoved: boolean): AssignedBy {
  if (fromCharge !== undefined) return AssignedBy.CHARGE_STEP;
  if (wasMoved) return AssignedBy.SERIES;
  return parentAtom === undefined ? AssignedBy.VALUE : AssignedBy.ATOM;
}

export function assignMolecule(alone: Placements, series: Series, into = new Assignments()): Assignments {
  const placements = series.reconsider(alone);
  const byStep = new Map<number, { holder: Value; step: StepProfile; rows: ProfiledRow[] }>();
  for (const [holder, step] of placements) {
    if (step) byStep.set(step.fromCharge, { holder, step, rows: [...holder.rows] });
  }
  const records = new Map(
    [...byStep.values()].map((own) => [own, new Set(own.rows.map((row) => row.record))]),
  );

  for (const [value, placed] of placements) {
    if (placed) continue;
    const step = likeliestStep(value);
    const taken = step && byStep.get(step.fromCharge);
    // Two values of one record are two steps, whatever the model finds.
    const isRival = taken && !value.rows.some(({ record }) => records.get(taken)!.has(record));
    if (isRival && isNear(value, step) && taken.holder.fromCharge === undefined) {
      taken.rows.push(...value.rows);
      continue;
    }
    const problem = whyUnassigned(value);
    for (const row of value.rows) {
      into.leaveOut(row, problem, step, "it fits no predicted step");
      if (step) into.note(row, farNote(value.pKa, step));
      if (isRival) into.note(row, conflictNote(row, taken.holder.rows));
    }
    if (isRival) into.note(taken.holder.rows[0], conflictNote(taken.holder.rows[0], value.rows));
  }

  for (const { holder, step, rows } of byStep.values()) {
    mergeRepeats(rows, step, assignedBy(holder, step !== alone.get(holder)), into);
  }
  return into;
}

/** `rows` are a whole library. With its `series`, they need only hold all the rows of each molecule. */
export function assignRows(rows: readonly PKaRow[], series?: Series): Assignments {
  const molecules = byParent(rows).map(placeValues);
  const analogues = series ?? new Series();
  if (!series) for (const placements of molecules) analogues.add(placements);
  const assignments = new Assignments();
  for (const placements of molecules) assignMolecule(placements, analogues, assignments);
  return assignments;
}

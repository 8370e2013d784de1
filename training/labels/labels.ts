import type { Parent } from "#src/chem/parent/parent.js";

/** The trainer sums over all microstates, which stays cheap up to here. */
export const MAX_TRAINING_SITES = 12;
/** The pH of every logD in the training files. */
export const MEASURED_PH = 7.4;

/** The microstates with this many protons that match `pattern` on the sites in `mask`. */
export type StateSet = readonly [protons: number, mask: number, pattern: number];
const ANY_PROTONS = -1;

/**
 * The one kind of fact that the network is fitted to: log10 of the ratio of two sets' weights at pH 0.
 * A macro-pKa, a protonation site, a tautomer ratio and a logD are all of this kind.
 */
export interface Label {
  readonly above: StateSet;
  readonly below: StateSet;
  readonly value: number;
  /** 1 where the value is a lower bound, -1 an upper bound, 0 a target. */
  readonly bound: -1 | 0 | 1;
  readonly weight: number;
  /** Where given, `above` is weighed in octanol, and both sets at this pH. */
  readonly partitionAt?: number;
}

export interface Example {
  readonly parent: Parent;
  readonly labels: readonly Label[];
}

const bitsOf = (flags: readonly boolean[]): number =>
  flags.reduce((bits, flag, i) => bits | (Number(flag) << i), 0);

/** Empty when the parent's sites cannot make the step. */
export function stepLabel(
  parent: Parent,
  fromCharge: number,
  value: number,
  weight: number,
  bound: Label["bound"] = 0,
): Label[] {
  const protons = fromCharge - parent.bareCharge;
  if (protons < 1 || protons > parent.sites.length) return [];
  return [{ above: [protons, 0, 0], below: [protons - 1, 0, 0], value, bound, weight }];
}

export function logDLabel(pH: number, value: number, weight: number): Label {
  const all: StateSet = [ANY_PROTONS, 0, 0];
  return { above: all, below: all, value, bound: 0, weight, partitionAt: pH };
}

/** Of all forms with one net charge: sources count a zwitterion as neutral. Empty if the sites cannot make that charge. */
export function logPLabel({ sites, bareCharge }: Parent, value: number, weight: number, charge = 0): Label[] {
  const protons = charge - bareCharge;
  if (protons < 0 || protons > sites.length) return [];
  return [{ above: [protons, 0, 0], below: [protons, 0, 0], value, bound: 0, weight, partitionAt: 0 }];
}

/** Says that most of the macrostate with this charge has the site protonated, or has it not. */
export function siteLabel(
  parent: Parent,
  charge: number,
  site: number,
  protonated: boolean,
  weight: number,
): Label[] {
  const protons = charge - parent.bareCharge;
  if (protons < 1 || protons >= parent.sites.length) return [];
  const bit = 1 << site;
  const [above, below] = protonated ? [bit, 0] : [0, bit];
  return [{ above: [protons, bit, above], below: [protons, bit, below], value: 0.5, bound: 1, weight }];
}

export function ratioLabel(
  major: readonly boolean[],
  minor: readonly boolean[],
  value: number,
  weight: number,
  bound: Label["bound"] = 0,
): Label {
  const single = (state: readonly boolean[]): StateSet => [
    state.filter(Boolean).length,
    2 ** state.length - 1,
    bitsOf(state),
  ];
  return { above: single(major), below: single(minor), value, bound, weight };
}

/** A site's micro-pKa while all the others are as in the reference form. */
export function referenceLabel(
  { sites }: Parent,
  site: number,
  value: number,
  weight: number,
  bound: Label["bound"] = 0,
): Label {
  const reference = sites.map(({ protonated }) => protonated);
  return ratioLabel(reference.with(site, true), reference.with(site, false), value, weight, bound);
}

/** The state in which each site's atom has the given hydrogens, if the parent's sites can make it. */
export function stateWith(parent: Parent, hydrogens: readonly number[]): boolean[] | undefined {
  const missing = parent.graph.atoms.map((atom, index) => hydrogens[index] - atom.hydrogens);
  const state = parent.sites.map(({ atom, protonated }) => {
    const change = protonated ? -1 : 1;
    if (Math.sign(missing[atom]) !== change) return protonated;
    missing[atom] -= change;
    return !protonated;
  });
  return missing.every((count) => count === 0) ? state : undefined;
}

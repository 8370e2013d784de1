/** Turns corrected macro-pKa values back into energies, from which everything else follows as usual. */
import { Matrix, solve as solveLinear } from "ml-matrix";
import { type EnergyModel, restricted } from "../equilibrium/energy-model.js";
import type { Macrostate } from "../equilibrium/macrostate.js";
import { solve } from "../equilibrium/solve.js";
import { twinSites } from "../equilibrium/symmetry.js";
import { tautomerGroupOf } from "../equilibrium/ionisation.js";
import type { Energetics } from "../prediction/record/record.js";
import type { SiteSystem } from "../prediction/record/site-system.js";

/** The wanted change of the step from `protons` + 1 to `protons`, and the site that gives most of the proton. */
export interface Target {
  readonly protons: number;
  readonly site: number;
  readonly shift: number;
  readonly isMeasured: boolean;
}

/** Sites, or pairs of sites, that change by one amount. */
type Unknown = readonly (readonly [site: number, partner?: number])[];

/**
 * How freely a coupling changes, against 1 for a site: only where sites alone will not do, as between the two
 * values of piperazine. Each round that still misses frees it further.
 */
const couplingFreedom = (round: number): number => 0.05 * 4 ** round;
/** When not every target can be met, a measured one is given up last. */
const SLACK = { measured: 1e-6, estimated: 1e-4 };
const MAX_ROUNDS = 8;
const SETTLED = 1e-4;
/** The sums are far from linear over a unit or more, so a longer stride could overshoot. */
const LONGEST_STRIDE = 1;
/** Each round solves the molecule once for every site. Larger ones get a single linear round, on sites alone. */
const MAX_REFINED_SITES = 9;
/** Nothing checks a single round, so it must not make large changes to sites whose steps overlap. */
const UNCHECKED_SLACK = 1000;
/** Two steps lie closer than this only if their sites attract each other's protons. */
const CLOSEST_STEPS = Math.log10(4);

/**
 * Equivalent sites change together, so that equivalent states stay equivalent. So do the sites of one group of
 * tautomers, because no macro-pKa says anything about the ratio of those.
 */
function unknownsOf(energetics: Energetics, withCouplings: boolean): Unknown[] {
  const { sites, distances } = energetics;
  const twins = twinSites(sites.map((site) => site.symmetryClass));
  const groups = sites.map((_, site) => tautomerGroupOf(energetics, site).sites);
  const labels = groups.map((group) => Math.min(...group.map((site) => sites[site].symmetryClass)));
  const unknowns = new Map<string, Unknown[number][]>();
  const add = (key: string, member: Unknown[number]) => unknowns.getOrInsert(key, []).push(member);
  labels.forEach((label, site) => {
    add(`${label}`, [site]);
    for (let partner = 0; withCouplings && partner < site; partner++) {
      const distance = twins.includes(site) && twins.includes(partner) ? distances[site][partner] : undefined;
      const relation = groups[site].includes(partner) ? "tautomers" : distance;
      add([...[label, labels[partner]].sort(), relation].join(), [site, partner]);
    }
  });
  return [...unknowns.values()];
}

const isCoupling = (unknown: Unknown): boolean => unknown[0][1] !== undefined;

function changed(model: EnergyModel, unknowns: readonly Unknown[], changes: readonly number[]): EnergyModel {
  const pKa = [...model.pKa];
  const coupling = model.coupling.map((row) => [...row]);
  unknowns.forEach((unknown, index) => {
    for (const [site, partner] of unknown) {
      if (partner === undefined) pKa[site] += changes[index];
      else coupling[site][partner] = coupling[partner][site] += changes[index];
    }
  });
  return { pKa, coupling };
}

/** Returns the slope of a macrostate's log sum along one site's pKa, or along one pair's coupling. */
function slopesOf(model: EnergyModel, macrostates: readonly Macrostate[]) {
  const all = [...model.pKa.keys()];
  const whileHeld: Macrostate[][] = [];
  return (protons: number, site: number, partner?: number): number => {
    const held = macrostates[protons].occupancy[site];
    if (partner === undefined || protons === 0) return held;
    whileHeld[site] ??= solve(
      restricted(
        model,
        all.toSpliced(site, 1),
        all.map((other) => Number(other === site)),
      ),
    );
    // `partner` comes before `site`, so it keeps its index.
    return -held * whileHeld[site][protons - 1].occupancy[partner];
  };
}

const valueOf = (macrostates: readonly Macrostate[], protons: number): number =>
  macrostates[protons + 1].logSum - macrostates[protons].logSum;

/** Two sites may change places, but steps still come in order, and an estimate makes way for a measurement. */
function wantedValues(macrostates: readonly Macrostate[], targets: readonly Target[]): number[] {
  const raw = targets.map(({ protons }) => valueOf(macrostates, protons));
  const [estimated, measured] = [false, true].map((kind) =>
    targets
      .flatMap(({ shift, isMeasured }, step) => (isMeasured === kind ? [raw[step] + shift] : []))
      .sort((a, b) => b - a),
  );
  const values = targets.map(({ isMeasured }) => (isMeasured ? measured : estimated).pop()!);
  const gapBelow = (step: number): number => Math.min(CLOSEST_STEPS, raw[step] - raw[step - 1]);
  for (let step = 1; step < values.length; step++) {
    if (!targets[step].isMeasured) values[step] = Math.max(values[step], values[step - 1] + gapBelow(step));
  }
  for (let step = values.length - 2; step >= 0; step--) {
    if (!targets[step].isMeasured)
      values[step] = Math.min(values[step], values[step + 1] - gapBelow(step + 1));
  }
  return values;
}

function meanShift(unknown: Unknown, targets: readonly Target[]): number {
  const own = isCoupling(unknown)
    ? []
    : targets.filter(({ site }) => unknown.some(([member]) => member === site));
  return own.reduce((sum, { shift }) => sum + shift / own.length, 0);
}

/**
 * Shifts each target's site, and then makes the least further changes that give the wanted values (Newton's
 * method). The targets come in ascending order of their raw values.
 */
export function fitEnergies(system: SiteSystem, targets: readonly Target[]): EnergyModel {
  const { energetics } = system;
  const isRefined = energetics.sites.length <= MAX_REFINED_SITES;
  const unknowns = unknownsOf(energetics, isRefined);
  const wanted = wantedValues(system.macrostates, targets);
  const slack = targets.map(
    ({ isMeasured }) => SLACK[isMeasured ? "measured" : "estimated"] * (isRefined ? 1 : UNCHECKED_SLACK),
  );

  let model = changed(
    energetics,
    unknowns,
    unknowns.map((unknown) => (isRefined ? meanShift(unknown, targets) : 0)),
  );
  for (let round = 0; round < (isRefined ? MAX_ROUNDS : 1); round++) {
    const macrostates = isRefined ? solve(model) : system.macrostates;
    const misses = targets.map(({ protons }, step) => wanted[step] - valueOf(macrostates, protons));
    if (misses.every((miss) => Math.abs(miss) < SETTLED)) break;

    const slope = slopesOf(model, macrostates);
    const slopes = new Matrix(
      targets.map(({ protons }) =>
        unknowns.map((unknown) =>
          unknown.reduce((sum, member) => sum + slope(protons + 1, ...member) - slope(protons, ...member), 0),
        ),
      ),
    );
    const spread = slopes
      .transpose()
      .mulColumnVector(unknowns.map((each) => (isCoupling(each) ? couplingFreedom(round) : 1)));
    const stiffness = slopes.mmul(spread).add(Matrix.diag(slack));
    const strides = spread.mmul(solveLinear(stiffness, Matrix.columnVector(misses)));
    const longest = Math.max(strides.max(), -strides.min());
    model = changed(
      model,
      unknowns,
      strides.mul(isRefined ? Math.min(1, LONGEST_STRIDE / longest) : 1).to1DArray(),
    );
  }
  return model;
}

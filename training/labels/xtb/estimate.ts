/** Rough pKa values from xtb energies, through a regression on measured values. */
import { greatest, group, maxIndex, range, sum } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { microstateGraph } from "#src/chem/sites/microstate.js";
import { type EnergyModel, logWeight, protonCount, type State } from "#src/equilibrium/energy-model.js";
import { ATOM_FEATURES, atomFeatures } from "#src/ml/network/atom-features.js";
import type { LadderStep } from "../ladder.js";
import { ridgeRegression } from "../ridge.js";
import { optimise } from "./optimise.js";

const LOG_UNITS_PER_HARTREE = 460;
/** Near the middle of the computed values, so that the penalty does not fall on the slope. */
const TYPICAL_LOG_UNITS = 85;
const RIDGE = 1;

export interface ComputedStep {
  readonly parent: Parent;
  readonly fromCharge: number;
  /** The site that gives most of the proton. */
  readonly site: number;
  /** How firmly the proton is held, in log units on xtb's own scale. */
  readonly affinity: number;
}

/** The likeliest state with this net charge. For a few sites only: it tries every state. */
export function mainState({ sites, bareCharge }: Parent, model: EnergyModel, charge: number): State {
  const states = range(2 ** sites.length).map((bits) => sites.map((_, site) => (bits >> site) & 1));
  return greatest(
    states.filter((state) => protonCount(state) === charge - bareCharge),
    (state: State) => logWeight(model, state),
  )!;
}

/** In log units. Undefined where xtb fails, and for a zwitterion, whose proton would fall back in implicit water. */
export function stateEnergy(parent: Parent, state: State, cacheFolder: string): number | undefined {
  const graph = microstateGraph(parent, state.map(Boolean));
  const chargedAtoms = ({ atoms }: Parent["graph"]): number => sum(atoms, ({ charge }) => Math.abs(charge));
  if (chargedAtoms(graph) > chargedAtoms(parent.graph) + Math.abs(graph.charge)) return undefined;
  const optimised = optimise(graph, { cacheFolder, level: "loose" });
  return optimised && optimised.energy * LOG_UNITS_PER_HARTREE;
}

/** Between the forms that the network takes for the main ones on either side. */
export function computeStep(
  parent: Parent,
  model: EnergyModel,
  { fromCharge, shares }: LadderStep,
  cacheFolder: string,
): ComputedStep | undefined {
  const [acid, base] = [fromCharge, fromCharge - 1].map((charge) =>
    stateEnergy(parent, mainState(parent, model, charge), cacheFolder),
  );
  if (acid === undefined || base === undefined) return undefined;
  return { parent, fromCharge, site: maxIndex(shares), affinity: base - acid };
}

/** xtb errs by units for each nitro group, sulfur or adjacent nitrogen, so the atoms near the site join its energy. */
function featuresOf({ parent, fromCharge, site, affinity }: ComputedStep): Map<string, number> {
  const { atom } = parent.sites[site];
  const rows = atomFeatures(parent);
  const distances = parent.graph.distancesFrom(atom);
  const features = new Map([
    ["intercept", 10],
    ["charge", 3 * (fromCharge > 0 ? fromCharge - 1 : fromCharge)],
    ["affinity", affinity - TYPICAL_LOG_UNITS],
  ]);
  for (let column = 0; column < ATOM_FEATURES; column++) {
    const at = (other: number): number => rows[other * ATOM_FEATURES + column];
    features.set(`own ${column}`, at(atom));
    features.set(
      `near ${column}`,
      sum(distances, (bonds, other) => (bonds > 0 ? at(other) / bonds : 0)),
    );
  }
  return features;
}

/** Returns a function from a computed step to its pKa. Cations and anions are fitted apart. */
export function calibrateSteps(
  known: readonly (ComputedStep & { readonly pKa: number })[],
): (computed: ComputedStep) => number {
  const isCation = ({ fromCharge }: ComputedStep): boolean => fromCharge > 0;
  const coefficients = new Map(
    [...group(known, isCation)].map(([side, examples]) => [
      side,
      ridgeRegression(
        examples.map(featuresOf),
        examples.map(({ pKa }) => pKa),
        RIDGE,
      ),
    ]),
  );
  return (computed) =>
    sum(featuresOf(computed), ([name, value]) => coefficients.get(isCation(computed))!.get(name)! * value);
}

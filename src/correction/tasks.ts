import { blendedGraphOf } from "../chem/parent/blended-graph.js";
import { C } from "../chem/graph/elements.js";
import type { Parent } from "../chem/parent/parent.js";
import { standardise, type Standardised } from "../chem/parent/standardise.js";
import { identify, type Rejection } from "../measurements/identify.js";
import type { Identity, Measurement, ParentIdentity, StatedConditions } from "../measurements/measurement.js";
import { fragmentCollector, type FragmentPool } from "../ml/similarity/fragments.js";
import { type Outline, outlineOf } from "../ml/similarity/likeness.js";
import { packIntegers } from "../ml/similarity/packed-integers.js";
import { tautomerGroupOf } from "../equilibrium/ionisation.js";
import { macroSteps } from "../prediction/views/macro-step.js";
import type { Prediction } from "../prediction/views/prediction.js";
import type { SiteKind } from "../prediction/record/record.js";
import { attempt, eachInput, type Task } from "../workers/task.js";
import { profilePartition } from "./partition/profile.js";
import { type PredictedRow, predictRows } from "./predict-rows.js";
import { stepsAt, whyBadConditions } from "./stated-conditions.js";

/** An uncorrected macro-pKa, and the site that gives most of its proton. */
export interface StepProfile {
  readonly fromCharge: number;
  readonly raw: number;
  readonly uncertainty: number;
  readonly kind: SiteKind;
  readonly group: string;
  /** In the structure as it was sent. */
  readonly atomIndex: number;
  /** In the parent's SMILES. */
  readonly smilesAtom: number;
  readonly fragments: string;
  /** Whether the atom that the measurement names gives a fair share of the proton. */
  readonly isOnNamedAtom?: boolean;
  /** At conditions that the measurement states: the value, and how far it moves for each unit that `raw` does. */
  readonly atConditions?: { readonly raw: number; readonly slope: number };
}

/** All that a library needs to know about one measurement's molecule, as plain JSON. */
export interface Profile extends Identity<ParentIdentity> {
  readonly outline: string;
  readonly steps: readonly StepProfile[];
}

/** Below this, a step is another atom's. */
const FAIR_SHARE = 0.2;

/** A user may name any heteroatom of a group, such as the carbonyl oxygen of an acid or an amidine's NH2. */
function sitesMeantBy(atom: number, { graph }: Parent, { sites, record }: Prediction): Set<number> {
  const { energetics } = record;
  const own = sites.filter(({ parentAtom }) => parentAtom === atom);
  const centres = graph.neighbours[atom].filter((centre) => graph.piBonds(centre) > 0);
  const partners = sites.filter(({ parentAtom }) =>
    centres.some((centre) => graph.neighbours[centre].includes(parentAtom)),
  );
  const named = own.length > 0 || graph.element(atom) === C ? own : partners;
  const classes = named
    .flatMap(({ index }) => tautomerGroupOf(energetics, index).sites)
    .map((site) => energetics.sites[site].symmetryClass);
  return new Set([...sites.keys()].filter((site) => classes.includes(energetics.sites[site].symmetryClass)));
}

function profileOf(
  { parent, fromCharge, parentAtom }: Identity<Parent>,
  { callerAtoms }: Standardised,
  prediction: Prediction,
  conditions: StatedConditions,
): Profile {
  const atConditions = stepsAt(prediction, conditions);
  const poolOf = fragmentCollector(parent);
  const named = parentAtom === undefined ? undefined : sitesMeantBy(parentAtom, parent, prediction);
  const steps = macroSteps(prediction).map((step): StepProfile => {
    const { site } = step;
    return {
      fromCharge: step.fromCharge,
      raw: step.value,
      uncertainty: step.uncertainty,
      kind: step.kind,
      group: site.group,
      atomIndex: callerAtoms[site.parentAtom],
      smilesAtom: site.atomIndex,
      fragments: packIntegers(poolOf(site.parentAtom)),
      atConditions: atConditions?.(step.fromCharge),
      isOnNamedAtom:
        named &&
        (named.has(site.index) ||
          step.sensitivities.reduce((sum, share, index) => (named.has(index) ? sum + share : sum), 0) >=
            FAIR_SHARE),
    };
  });
  const { inchiKey, smiles } = parent;
  return {
    parent: { inchiKey, smiles },
    fromCharge,
    parentAtom,
    outline: packIntegers(outlineOf(parent)),
    steps,
  };
}

const profileMeasurement: Task<Measurement, Profile | Rejection> = async (rows) =>
  (await predictRows(rows)).map((predicted, position) =>
    attempt(() => {
      const row = rows[position];
      const identity =
        whyBadConditions(row) ??
        identify(row, (structure) => {
          if (structure !== row.structure) return standardise(structure);
          if (predicted instanceof Error) throw predicted;
          return predicted.standard;
        });
      if ("reason" in identity) return identity;
      const { standard, prediction } = predicted as PredictedRow;
      return prediction instanceof Error ? prediction : profileOf(identity, standard, prediction, row);
    }),
  );

/** What a molecule is compared by: its outline, and a pool for each atom that was asked about. */
export interface SiteSurroundings {
  readonly outline: Outline;
  readonly pools: readonly FragmentPool[];
}

/** `atoms` count in `smiles`, which is a parent's. */
const collectFragments = eachInput(
  ({ smiles, atoms }: { smiles: string; atoms: number[] }): SiteSurroundings => {
    const molecule = blendedGraphOf(smiles);
    const poolOf = fragmentCollector(molecule);
    const pools = atoms.map((atom) =>
      poolOf(molecule.graph.atoms.findIndex(({ source }) => source === atom)),
    );
    return { outline: outlineOf(molecule), pools };
  },
);

export const correctionTasks = { profileMeasurement, profilePartition, collectFragments };

declare module "../workers/task.js" {
  interface TaskGroups {
    correction: typeof correctionTasks;
  }
}

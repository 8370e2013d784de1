/** Micro-pKa values of ring sites, from xtb energies and a regression on measured values. */
import { sum } from "d3-array";
import { microstateGraph } from "#src/chem/sites/microstate.js";
import type { Parent } from "#src/chem/parent/parent.js";
import type { SiteGroup } from "#src/chem/sites/site-groups.js";
import { ATOM_FEATURES, atomFeatures } from "#src/ml/network/atom-features.js";
import { ridgeRegression } from "../ridge.js";
import { optimise } from "./optimise.js";

const LOG_UNITS_PER_HARTREE = 460;
/** Near the middle of the computed values, so that the penalty does not fall on the slope. */
const TYPICAL_LOG_UNITS = 85;
const RIDGE = 1;

const RING_GROUPS: ReadonlySet<SiteGroup> = new Set([
  "aromatic N",
  "tautomeric ring N",
  "ring N-H",
  "imide",
  "imine",
  "amidine",
  "conjugated carbonyl",
]);

export interface ComputedSite {
  readonly parent: Parent;
  readonly site: number;
  /** How firmly the site holds its proton, in log units on xtb's own scale. */
  readonly affinity: number;
}

export function isRingSite({ graph, blend, sites }: Parent, site: number): boolean {
  const { atom, group } = sites[site];
  return RING_GROUPS.has(group) && graph.neighbours[atom].some((other) => blend.atoms[other].inPlanarRing);
}

/** Undefined where xtb fails. */
export function computeSite(parent: Parent, site: number, cacheFolder: string): ComputedSite | undefined {
  const reference = parent.sites.map(({ protonated }) => protonated);
  const [acid, base] = [true, false].map((held) =>
    optimise(microstateGraph(parent, reference.with(site, held)), { cacheFolder, level: "loose" }),
  );
  return acid && base && { parent, site, affinity: (base.energy - acid.energy) * LOG_UNITS_PER_HARTREE };
}

/** xtb errs by units for each nitro group, sulfur or adjacent nitrogen, so the atoms near the site join its energy. */
function featuresOf({ parent, site, affinity }: ComputedSite): Map<string, number> {
  const { atom } = parent.sites[site];
  const rows = atomFeatures(parent);
  const distances = parent.graph.distancesFrom(atom);
  const features = new Map([
    ["intercept", 10],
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

/** Returns a function from a computed site to its pKa. Acids and bases are fitted apart. */
export function calibrateRings(
  known: readonly (ComputedSite & { readonly pKa: number })[],
): (computed: ComputedSite) => number {
  const kindOf = ({ parent, site }: ComputedSite) => parent.sites[site].kind;
  const fitted = (kind: string) => {
    const examples = known.filter((example) => kindOf(example) === kind);
    return ridgeRegression(
      examples.map(featuresOf),
      examples.map(({ pKa }) => pKa),
      RIDGE,
    );
  };
  const coefficients = { acid: fitted("acid"), base: fitted("base") };
  return (computed) =>
    sum(featuresOf(computed), ([name, value]) => coefficients[kindOf(computed)].get(name)! * value);
}
